"""Which stories and articles a list shows, and in what order. Each query is bounded by an index."""

from datetime import UTC, datetime, timedelta

from django.db.models import Exists, F, FloatField, Max, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Cast, Extract, Greatest, Least, Ln

from apps.articles.models import Article
from apps.articles.services import present
from apps.dashboard.filters import PERIODS, Filters
from apps.stories.models import Membership, Story, StoryQuerySet

FULL_PAGE = 15
"""Stories of several articles that a period needs to be the one that pages open on."""
CONTENDERS = 3000
"""Of a long period, only so many of the largest stories compete for the top."""
RECENCY_WEIGHT = 1.5
"""Over the length of a period, recency is worth a factor of e to this power in sources."""
MOST_COUNTED = 1000
BY_SIZE = ("-source_count", "-article_count", "-last_at")
STATE_CONDITIONS = {
    "": Q(irrelevant=False),
    "unreviewed": Q(irrelevant=False, reviewed=False),
    "reviewed": Q(irrelevant=False, reviewed=True),
    "irrelevant": Q(irrelevant=True),
}


def settle_period(filters: Filters, default: str = "") -> Filters:
    """Without a period or a default, takes the shortest latest one that fills a page."""
    if filters.has_dates:
        return filters
    now = present()
    return filters.over(filters.period or default or _shortest_full_period(now), now)


def extent(filters: Filters) -> tuple[datetime, datetime]:
    """The first and last moment of the period, with its open ends closed."""
    last = filters.last_moment or present()
    first = filters.start or Membership.objects.aggregate(first=Min("moment"))["first"] or last
    return min(first, last), last


def latest_arrival() -> datetime | None:
    return Membership.objects.aggregate(latest=Max("joined"))["latest"]


def matching_memberships(filters: Filters) -> QuerySet[Membership]:
    conditions = {
        "moment__gte": filters.start,
        "moment__lt": filters.end,
        "lang__in": filters.languages,
        "source": filters.source,
        "story": filters.story,
    }
    return Membership.objects.filter(**{name: value for name, value in conditions.items() if value})


def matching_articles(filters: Filters) -> QuerySet[Article]:
    return Article.objects.filter(pk__in=matching_memberships(filters).values("article"))


def matching_stories(filters: Filters) -> StoryQuerySet:
    """Those with an article in the period, and told in every one of the languages."""
    stories = Story.objects.live().filter(STATE_CONDITIONS[filters.state])
    if filters.start:
        stories = stories.filter(last_at__gte=filters.start)
    if filters.end:
        stories = stories.filter(first_at__lt=filters.end)
    if filters.end or filters.source:
        within = Filters(start=filters.start, end=filters.end, source=filters.source)
        stories = stories.filter(Exists(matching_memberships(within).filter(story=OuterRef("pk"))))
    if filters.languages:
        stories = stories.filter(languages__contains=filters.languages)
    # These two repeat the conditions of partial indexes, which PostgreSQL would not work out.
    if len(filters.languages) > 1:
        stories = stories.filter(languages__len__gt=1)
    if filters.tag:
        stories = stories.exclude(tags=[]).filter(tags__contains=[filters.tag])
    return stories


def in_order(stories: StoryQuerySet, filters: Filters) -> StoryQuerySet:
    if filters.sort == "latest":
        return stories.order_by("-last_at", "-pk")
    if filters.sort == "largest":
        return stories.order_by(*BY_SIZE, "-pk")
    if filters.period == "day":
        return by_rank(stories, few=filters.is_narrowed)
    # The stored rank fades within days, which would bury the main story of a week or a month.
    first, last = extent(filters)
    seconds = max(last - first, timedelta(days=1)).total_seconds()
    ended = Least(Cast(Extract("last_at", "epoch", tzinfo=UTC), FloatField()), last.timestamp())
    size = Ln(Cast(Greatest("source_count", 1), FloatField())) + Ln(Cast("article_count", FloatField())) / 2
    contenders = stories.order_by(*BY_SIZE).values("pk")[:CONTENDERS]
    scored = Story.objects.filter(pk__in=contenders).alias(score=size + ended * (RECENCY_WEIGHT / seconds))
    return scored.order_by(F("score").desc(), "-pk")


def by_rank(stories: StoryQuerySet, few: bool) -> StoryQuerySet:
    """Where `few` may match, they are sorted: down the index, a page that never fills reads the archive."""
    return stories.order_by((F("rank") + 0 if few else F("rank")).desc(), "-pk")


def _shortest_full_period(now: datetime) -> str:
    recent = Story.objects.filter(
        article_count__gt=1, irrelevant=False, last_at__gte=now - timedelta(days=30)
    )
    reach = recent.order_by("-last_at").values_list("last_at", flat=True)[FULL_PAGE - 1 : FULL_PAGE].first()
    for period, (_, length) in PERIODS.items():
        if reach and length and reach >= now - length:
            return period
    return "all"
