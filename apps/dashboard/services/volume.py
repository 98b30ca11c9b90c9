"""Counts of articles over time, by language, for sparklines and charts."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, DateTimeField, F, Func, QuerySet, Value
from django.utils import timezone

from apps.stories.models import Membership
from apps.ui.time_bins import TimeBins, bins_between

BARS = 32


@dataclass
class Volume:
    bins: TimeBins
    series: dict[str, list[int]]
    """For each language, its count in each bin."""
    totals: dict[str, int]
    """For each language, outside the bins too."""

    def add(self, lang: str, moment: datetime, count: int = 1) -> None:
        self.totals[lang] = self.totals.get(lang, 0) + count
        counts = self.series.setdefault(lang, [0] * self.bins.count)
        if 0 <= (index := self.bins.index(moment)) < self.bins.count:
            counts[index] += count


def local_bins(first: datetime, last: datetime) -> TimeBins:
    return bins_between(timezone.localtime(first), last, BARS)


def volume_of(memberships: QuerySet[Membership], bins: TimeBins) -> Volume:
    volume = Volume(bins, {}, {})
    for lang, moment, count in memberships.values_list("lang", _binned(bins)).annotate(Count("pk")):
        volume.add(lang, moment, count)
    return volume


def volumes_of_stories(story_ids: Collection[int], bins: TimeBins) -> dict[int, Volume]:
    volumes: dict[int, Volume] = defaultdict(lambda: Volume(bins, {}, {}))
    members = Membership.objects.filter(story__in=story_ids)
    for story, lang, moment, count in members.values_list("story", "lang", _binned(bins)).annotate(
        Count("pk")
    ):
        volumes[story].add(lang, moment, count)
    return volumes


def _binned(bins: TimeBins) -> Func:
    arguments = Value(bins.step), F("moment"), Value(bins.start)
    return Func(*arguments, function="date_bin", output_field=DateTimeField())
