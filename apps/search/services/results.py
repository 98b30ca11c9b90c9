"""What a search found, as articles, stories and topics."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from apps.articles.models import Article, Source
from apps.search.engine.highlights import satisfies
from apps.search.engine.plan import language_of
from apps.search.services.finding import Filters, find
from apps.stories.models import Story
from apps.topics.models import Topic, TopicStory

RANKED = 2000
"""A page ranks and counts this many of the newest matches."""
WEIGHTS_IN_A_GROUP = (1, 0.5, 0.25)
"""Of its best, second and third match."""
RANK_DAMPING = 10
TITLES_READ = 2000


class Match(NamedTuple):
    article: int
    lang: str
    source: int | None
    moment: datetime
    story: int | None
    reprint_of: int | None


@dataclass(frozen=True)
class Group:
    """An article with its reprints, a story or a topic, and its matches in the order asked for."""

    id: int
    matches: list[Match]


class Results:
    def __init__(self, query: str, filters: Filters, newest_first: bool = False) -> None:
        self.filters, self.newest_first = filters, newest_first
        self.found = find(query, filters, RANKED)
        stored = Article.objects.filter(pk__any=self.found.articles).values_list(
            "pk", "lang", "source", "moment", "membership__story", "membership__reprint_of"
        )
        match_of = {row[0]: Match(*row) for row in stored}
        self.matches = [match_of[pk] for pk in self.found.articles if pk in match_of]
        if newest_first:
            self.matches.sort(key=lambda match: (match.moment, match.article), reverse=True)

    @cached_property
    def articles(self) -> list[Group]:
        matched = {match.article for match in self.matches}
        groups = _grouped(
            (match.reprint_of if match.reprint_of in matched else match.article, match)
            for match in self.matches
        )
        return [Group(pk, matches) for pk, matches in groups.items()]

    @cached_property
    def stories(self) -> list[Group]:
        edited = self._in_filters(Story.objects.live().filter(title_edited=True))
        named = self._named(edited.order_by("-last_at").values_list("pk", "title"))
        return self._ranked(_grouped((match.story, match) for match in self.matches), named)

    @cached_property
    def topics(self) -> list[Group]:
        stories = {match.story for match in self.matches if match.story}
        links = TopicStory.objects.filter(story__any=stories, topic__hidden=False)
        topic_of: Mapping[int | None, int] = dict(links.values_list("story", "topic"))
        renamed = Topic.objects.shown().exclude(name="").order_by("-last_at")
        named = (
            self._named(renamed.values_list("pk", "name"))
            if self.filters == Filters(by_meaning=self.filters.by_meaning)
            else []
        )
        return self._ranked(_grouped((topic_of.get(match.story), match) for match in self.matches), named)

    @cached_property
    def language_counts(self) -> dict[str, int]:
        return dict(Counter(match.lang for match in self.matches))

    def source_counts(self, most: int) -> list[tuple[Source, int]]:
        """The sources with the most matches, and those filtered by."""
        counts = Counter(match.source for match in self.matches if match.source)
        shown = dict.fromkeys([*(pk for pk, _ in counts.most_common(most)), *self.filters.sources])
        sources = Source.objects.in_bulk(shown)
        return [(sources[pk], counts[pk]) for pk in shown if pk in sources]

    def _in_filters(self, stories: QuerySet[Story]) -> QuerySet[Story]:
        conditions = {
            "languages__overlap": list(self.filters.languages),
            "memberships__source__in": self.filters.sources,
            "last_at__gte": self.filters.since,
            "first_at__lt": self.filters.until,
            "tags__contains": self.filters.tag and [self.filters.tag],
        }
        return stories.filter(**{name: value for name, value in conditions.items() if value})

    def _named(self, titles: Sequence[tuple[int, str]] | QuerySet) -> list[int]:
        """Analysts' own titles are in no article, and so not in the index."""
        plan = self.found.plan
        if not plan.required:
            return []
        return [pk for pk, title in titles[:TITLES_READ] if satisfies(plan, title, language_of(title))]

    def _ranked(self, groups: dict[int, list[Match]], named: list[int]) -> list[Group]:
        """A few good matches outweigh one, and one outweighs many passing mentions."""
        order = list(groups)
        if not self.newest_first:
            worth = {match.article: 1 / (RANK_DAMPING + rank) for rank, match in enumerate(self.matches)}
            weighted = {pk: zip(WEIGHTS_IN_A_GROUP, groups[pk], strict=False) for pk in groups}
            order.sort(key=lambda pk: -sum(weight * worth[match.article] for weight, match in weighted[pk]))
        return [Group(pk, groups.get(pk, [])) for pk in dict.fromkeys([*named, *order])]


def _grouped(pairs: Iterable[tuple[int | None, Match]]) -> dict[int, list[Match]]:
    groups = defaultdict(list)
    for key, match in pairs:
        if key is not None:
            groups[key].append(match)
    return groups
