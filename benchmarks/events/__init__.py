"""Training and measuring the timelines."""
