"""Whether coverage has burst."""

from collections.abc import Sequence
from datetime import datetime, timedelta

DAY = timedelta(days=1)
DAYS_COMPARED = 7
FEWEST_ARTICLES = 4
TIMES_THE_USUAL = 3


def is_burst(moments: Sequence[datetime], arrival: datetime) -> bool:
    """Whether the day up to `arrival` has several times the articles of an average day in the week before."""
    day = sum(arrival - DAY < moment <= arrival for moment in moments)
    before = [moment for moment in moments if arrival - (DAYS_COMPARED + 1) * DAY < moment <= arrival - DAY]
    days_running = min(max((arrival - DAY - min(moments)) / DAY, 1), DAYS_COMPARED)
    return day >= max(FEWEST_ARTICLES, TIMES_THE_USUAL * len(before) / days_running)
