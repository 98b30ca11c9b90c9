from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from apps.ui.time_bins import bins_between

BANGKOK = ZoneInfo("Asia/Bangkok")


def test_a_day_is_cut_into_round_hours():
    first = datetime(2026, 3, 1, 7, 40, tzinfo=BANGKOK)
    bins = bins_between(first, first + timedelta(days=1), most=32)
    assert (bins.start, bins.step, bins.count) == (first.replace(minute=0), timedelta(hours=1), 25)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(0, 10**6), st.integers(0, 10**5) | st.integers(0, 10**8), st.integers(2, 40))
def test_bins_hold_both_ends_within_the_limit(offset, minutes, most):
    first = datetime(2020, 1, 1, tzinfo=BANGKOK) + timedelta(minutes=offset)
    last = first + timedelta(minutes=minutes)
    bins = bins_between(first, last, most)
    assert bins.index(first) == 0
    assert bins.index(last) == bins.count - 1 < most
