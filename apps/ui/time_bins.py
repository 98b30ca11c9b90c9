"""Cuts a span of time into bars that begin on round hours and days."""

from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

from django.utils.formats import date_format

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
ROUND_STEPS = (HOUR / 4, HOUR, 2 * HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, 7 * DAY)


@dataclass(frozen=True)
class TimeBins:
    start: datetime
    step: timedelta
    count: int

    @property
    def end(self) -> datetime:
        return self.start + self.count * self.step

    def index(self, moment: datetime) -> int:
        return (moment - self.start) // self.step

    def edges(self, index: int) -> tuple[datetime, datetime]:
        return self.start + index * self.step, self.start + (index + 1) * self.step


def bins_between(first: datetime, last: datetime, most: int, finest: timedelta = HOUR) -> TimeBins:
    """At most `most` bins that hold `first` and `last`, round on the clock of `first`."""
    # A fixed offset keeps the bins of equal length across a change to summer time.
    first = first.astimezone(timezone(first.utcoffset() or timedelta()))
    midnight = first.replace(hour=0, minute=0, second=0, microsecond=0)
    whole_days = DAY * ((last - midnight) // DAY // most + 1)
    for step in (*(step for step in ROUND_STEPS if step >= finest), whole_days):
        start = midnight + (first - midnight) // step * step
        count = max((last - start) // step, 0) + 1
        if count <= most:
            break
    return TimeBins(start, step, count)


def bin_label(bins: TimeBins, index: int) -> str:
    start = bins.edges(index)[0]
    if bins.step < DAY:
        return date_format(start, "j M, H:i")
    return date_format(start, "j M" if bins.end - bins.start < 300 * DAY else "j M Y")
