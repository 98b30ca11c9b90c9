"""Timelines from analysed articles. `timeline.build_timeline` runs the steps in order."""
