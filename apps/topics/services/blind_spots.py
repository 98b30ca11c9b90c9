"""What is large on one side and absent on the other."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, OuterRef, Q

from apps.stories.models import Membership, Story
from apps.topics.services.sides import Balance, Sides

MIN_ARTICLES = 3
SHOWN = 15


@dataclass(frozen=True)
class BlindSpot:
    story: Story
    count: int
    percent: float
    """Of all that its side published in the period."""


def blind_spots(sides: Sides, start: datetime | None) -> dict[str, list[BlindSpot]]:
    """For each side, its largest stories of which the other has no article, not even in their topic."""
    output = sides.output(start)
    members = sides.of(Membership.objects.filter(Q(moment__gte=start) if start else Q()))
    members = members.filter(story__article_count__gte=MIN_ARTICLES, story__irrelevant=False)
    counts = {}
    for side, other in (("zh", "th"), ("th", "zh")):
        theirs = Membership.objects.filter(**{sides.column: sides.values[other]})
        in_story = theirs.filter(story=OuterRef("story"))
        in_topic = theirs.filter(story__topic_link__topic=OuterRef("story__topic_link__topic"))
        alone = members.filter(~Exists(in_story), ~Exists(in_topic), side=side)
        sized = alone.values_list("story").annotate(count=Count("pk"), sources=Count("source", distinct=True))
        counts[side] = list(
            sized.filter(count__gte=MIN_ARTICLES).order_by("-count", "-sources", "story")[:SHOWN]
        )
    stories = Story.objects.in_bulk([row[0] for rows in counts.values() for row in rows])
    return {
        side: [
            BlindSpot(stories[story], count, 100 * Balance(Counter({side: count}), output).share(side))
            for story, count, _ in rows
        ]
        for side, rows in counts.items()
    }
