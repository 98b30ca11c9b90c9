"""The timeline as a chart: a dot for each event, stacked on its day and as large as its coverage."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from django.utils.translation import gettext as _

from apps.events.entries import Entry, spelled
from apps.ui.charts import Chart
from apps.ui.languages import language_colour
from apps.ui.text import shorten

BACKGROUND_DAYS = 45
"""Events this long before the first report or after the last would squash the axis, and are only listed."""
DAY_MILLISECONDS = 86_400_000
MOST_TICKS = 6


def timeline_chart(dated: Sequence[tuple[str, Entry]]) -> Chart | None:
    """None unless the events fall on several days."""
    days = [(date.fromisoformat(day), entry) for day, entry in dated if len(day) == 10]
    reported = [a.published.date() for _day, entry in days for a in entry.articles if a.published]
    if reported:
        margin = timedelta(BACKGROUND_DAYS)
        days = [
            (day, entry) for day, entry in days if min(reported) - margin <= day <= max(reported) + margin
        ]
    if len({day for day, _entry in days}) < 2:
        return None
    stacked: Counter[date] = Counter()
    dots = []
    for day, entry in days:
        stacked[day] += 1
        dots.append((day, stacked[day], entry))
    span = (max(stacked) - min(stacked)).days
    layout = {
        "xaxis": {
            "type": "date",
            "tickformat": "%-d %b",
            "tick0": min(stacked).isoformat(),
            "dtick": DAY_MILLISECONDS * math.ceil(span / MOST_TICKS),
        },
        "yaxis": {"visible": False, "range": [0.3, max(*stacked.values(), 2) + 0.7]},
        "showlegend": False,
    }
    return Chart(
        _("The events below, by day"),
        [_trace(dots)],
        layout,
        "short" if max(stacked.values()) < 6 else "medium",
    )


def _trace(dots: Sequence[tuple[date, int, Entry]]) -> dict[str, Any]:
    entries = [entry for _day, _level, entry in dots]
    colours = [language_colour(*e.languages) if len(e.languages) == 1 else "var(--ink)" for e in entries]
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [day.isoformat() for day, _level, _entry in dots],
        "y": [level for _day, level, _entry in dots],
        "text": [_label(day, entry) for day, _level, entry in dots],
        "hoverinfo": "text",
        "customdata": [f"#event-{entry.event.key}" for entry in entries],
        "marker": {
            "size": [min(7 + 3 * math.sqrt(len(entry.articles)), 24) for entry in entries],
            "symbol": ["circle" if entry.is_stated else "circle-open" for entry in entries],
            "color": colours,
            "opacity": 1,
            "line": {"color": colours, "width": 1.5},
        },
    }


def _label(day: date, entry: Entry) -> str:
    return f"{spelled(day.isoformat())}\n{shorten(entry.quotations[0].text, 80)}"
