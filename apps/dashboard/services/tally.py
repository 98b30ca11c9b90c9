"""A period in numbers, each with the address of the articles behind it."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.db.models import Count

from apps.articles.models import Source
from apps.dashboard.filters import Filters
from apps.dashboard.links import articles_url
from apps.dashboard.services import selection
from apps.dashboard.services.volume import Volume, local_bins, volume_of
from apps.ui.languages import in_desk_order
from apps.ui.time_bins import bin_label

MOST_TALLIED = 50_000
"""Of a period with more articles only the latest are counted, so that the cost has a limit."""
LINES_SHOWN = 6


class Number(NamedTuple):
    of: Any
    articles: int
    address: str


@dataclass(frozen=True)
class Tally:
    volume: Volume
    total: Number
    bars: list[Number]
    languages: list[Number]
    sources: list[Number]
    is_cut: bool


def tally_of(filters: Filters) -> Tally:
    moments = selection.matching_memberships(filters).order_by("-moment").values_list("moment", flat=True)
    cut = moments[MOST_TALLIED - 1 : MOST_TALLIED + 1]
    if is_cut := len(cut) == 2:
        filters = replace(filters, start=cut[0])
    members = selection.matching_memberships(filters)
    volume = volume_of(members, local_bins(*selection.extent(filters)))
    busiest = members.exclude(source=None).values_list("source").annotate(count=Count("*"))
    counts = dict(busiest.order_by("-count", "source")[:LINES_SHOWN])
    sources = Source.objects.in_bulk(counts)
    period = (filters.start, filters.end)
    narrowed = {"lang": filters.languages, "source": filters.source and filters.source.pk}
    return Tally(
        volume=volume,
        total=Number(filters.start, sum(volume.totals.values()), articles_url(*period, **narrowed)),
        bars=[
            Number(bin_label(volume.bins, n), sum(column), articles_url(*volume.bins.edges(n), **narrowed))
            for n, column in enumerate(zip(*volume.series.values(), strict=True))
        ],
        languages=[
            Number(lang, volume.totals[lang], articles_url(*period, **narrowed | {"lang": lang}))
            for lang in in_desk_order(volume.totals)[:LINES_SHOWN]
        ],
        sources=[
            Number(sources[pk], count, articles_url(*period, **narrowed | {"source": pk}))
            for pk, count in counts.items()
        ],
        is_cut=is_cut,
    )
