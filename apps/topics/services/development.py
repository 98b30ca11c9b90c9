"""How a topic developed, for its page, for briefs and for those who follow it."""

from dataclasses import dataclass
from datetime import datetime

from apps.articles.models import Article
from apps.topics.engine.description import Term
from apps.topics.engine.development import phases
from apps.topics.engine.sampling import day_of
from apps.topics.models import Topic
from apps.topics.services.reading import Reading


@dataclass(frozen=True)
class Step:
    terms: list[Term]
    at: datetime
    articles: list[Article]
    """The article most like the step's clique, then the other side's most like it, if there is one."""
    article_ids: list[int]
    chinese_count: int
    thai_count: int

    @property
    def article(self) -> Article:
        return self.articles[0]


def development(topic: Topic) -> list[Step]:
    """The topic's cliques in time order."""
    return steps_of(Reading(topic))


def steps_of(reading: Reading) -> list[Step]:
    pieces = {piece.id: piece for piece in reading.sample}
    if not pieces:
        return []
    found = phases(reading.corpus, {pk: day_of(piece.moment) for pk, piece in pieces.items()})
    leading: list[dict[str, int]] = [{} for _ in found]
    for phase, best in zip(found, leading, strict=True):
        for pk in phase.articles:
            best.setdefault(pieces[pk].side, pk)
    articles = Article.objects.select_related("source").in_bulk(
        [pk for best in leading for pk in best.values()]
    )
    return [
        Step(
            phase.terms,
            pieces[phase.articles[0]].moment,
            [articles[pk] for pk in best.values()],
            phase.articles,
            *(sum(pieces[pk].side == side for pk in phase.articles) for side in ("zh", "th")),
        )
        for phase, best in zip(found, leading, strict=True)
    ]
