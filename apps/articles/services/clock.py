"""The desk's "now" is the articles' time, so that an archive behaves as it did live."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from apps.articles.models import Article

LATEST_LOOKED_AT = 100
ONE_WRONG_DATE_IN = 20
COMPANY = timedelta(days=1)


def present() -> datetime:
    """The latest publication time that has company, and never later than the clock.

    A few articles may be later than this. A desk without dates is as late as its last arrival.
    """
    return dated_present() or Article.objects.aggregate(last=Max("moment"))["last"] or timezone.now()


def dated_present(arriving: Iterable[datetime] = ()) -> datetime | None:
    """The present once articles of these times are stored too; None while nothing is dated."""
    dated = Article.objects.filter(published__isnull=False).order_by("-published")
    stored = dated.values_list("published", flat=True)[:LATEST_LOOKED_AT]
    latest = sorted(filter(None, [*stored, *arriving]), reverse=True)[:LATEST_LOOKED_AT]
    if not latest:
        return None
    doubtful = min(max(1, len(latest) // ONE_WRONG_DATE_IN), len(latest) - 1)
    first_in_company = next((n for n in range(doubtful) if latest[n] - latest[n + 1] <= COMPANY), doubtful)
    return min(latest[first_in_company], timezone.now())
