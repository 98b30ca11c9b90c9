"""How the two sides tell a topic: how much, who first, and with what stress."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from apps.articles.models import Article, Precision
from apps.topics.engine.description import Term
from apps.topics.engine.emphasis import Mentions, Stress, habits, stressed
from apps.topics.models import Topic
from apps.topics.services.labels import Labeller
from apps.topics.services.members import LANGUAGES
from apps.topics.services.reading import Reading
from apps.topics.services.sides import Balance
from apps.ui.first_report import Report

HALF_A_DAY = timedelta(hours=12)


@dataclass(frozen=True)
class Press:
    side: str
    count: int
    source_count: int
    percent: float
    """Of all that the side published while the topic ran."""
    first: Article | None
    stresses: list[Stress]


@dataclass(frozen=True)
class Lead:
    side: str
    by: timedelta
    exact: bool
    """Otherwise a bare date is involved, and `by` is the least that the lead can have been."""


@dataclass(frozen=True)
class Comparison:
    presses: list[Press]
    """Chinese, then Thai."""
    balance: Balance
    lead: Lead | None
    mentions: Mentions | None


def compare(topic: Topic) -> Comparison:
    return comparison_of(Reading(topic))


def comparison_of(reading: Reading) -> Comparison:
    pieces = reading.pieces
    output = (
        reading.sides.output(pieces[0].moment - HALF_A_DAY, pieces[-1].moment + HALF_A_DAY)
        if pieces
        else Counter()
    )
    balance = Balance(Counter(piece.side for piece in pieces), output)
    reports = {
        side: [
            Report(piece.id, piece.source, piece.published, piece.precision == Precision.TIME)
            for piece in pieces
            if piece.side == side and piece.published
        ]
        for side in LANGUAGES
    }
    firsts = Article.objects.select_related("source").in_bulk(
        [own[0].article for own in reports.values() if own]
    )
    mentions = Mentions(reading.texts, reading.glossary, reading.vectors) if reading.texts else None
    presses = [
        Press(
            side,
            balance.counts[side],
            len({piece.source for piece in pieces if piece.side == side and piece.source}),
            100 * balance.share(side),
            firsts[reports[side][0].article] if reports[side] else None,
            _stresses(reading, mentions, side) if mentions else [],
        )
        for side in LANGUAGES
    ]
    return Comparison(presses, balance, lead_of(reports), mentions)


def lead_of(reports: dict[str, list[Report]]) -> Lead | None:
    """A side was first if it was surely out before the other can have been."""
    if not all(reports.values()):
        return None
    for side, other in (("zh", "th"), ("th", "zh")):
        own = min(reports[side], key=lambda report: report.latest_possible)
        theirs = min(reports[other], key=lambda report: report.earliest_possible)
        if own.latest_possible < theirs.earliest_possible:
            opening = min(reports[side], key=lambda report: report.earliest_possible)
            return Lead(side, theirs.earliest_possible - own.latest_possible, opening.timed and theirs.timed)
    return None


def _stresses(reading: Reading, mentions: Mentions, side: str) -> list[Stress]:
    def translatable(terms: list[Term]) -> list[Term]:
        labels = Labeller(terms, "zh", reading.glossary).labels(terms)
        return [label.term for label in labels if label.zh and label.th]

    own = [piece.id for piece in reading.sample if piece.side == side]
    other = [piece.id for piece in reading.sample if piece.side != side]
    return stressed(reading.corpus, mentions, own, other, habits(reading.other_texts(side)), translatable)
