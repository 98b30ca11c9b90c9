"""A topic's articles, read closely when a page or a brief asks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, timezone
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from apps.analysis.models import DIMENSIONS
from apps.analysis.services import load_analysed, term_vectors
from apps.glossary.services import Glossary, current
from apps.language.analysis import Analysed
from apps.stories.models import Membership
from apps.topics.engine.mining import Corpus
from apps.topics.engine.sampling import spread
from apps.topics.models import Topic
from apps.topics.services.members import LANGUAGES, links_of
from apps.topics.services.sides import BY_LANGUAGE, Sides

ARTICLES_A_SIDE = 120
SENTENCES_READ = 40


class Piece(NamedTuple):
    """One article of the topic."""

    id: int
    side: str
    lang: str
    story: int
    source: int | None
    moment: datetime
    is_reprint: bool
    precision: str
    published: datetime | None
    """On the publisher's own clock."""


@dataclass
class Reading:
    topic: Topic
    sides: Sides = BY_LANGUAGE

    @cached_property
    def glossary(self) -> Glossary:
        return current()

    @cached_property
    def pieces(self) -> list[Piece]:
        """In time order."""
        members = self.sides.of(Membership.objects.filter(story__in=links_of(self.topic).values("story")))
        rows = members.order_by("moment", "pk").values_list(
            *("pk", "side", "lang", "story_id", "source_id", "moment", "reprint_of_id"),
            *("article__precision", "article__published", "article__utc_offset"),
        )
        return [
            Piece(*head, original is not None, precision, published and published.astimezone(_zone(offset)))
            for *head, original, precision, published, offset in rows
        ]

    @cached_property
    def texts(self) -> dict[int, Analysed]:
        """Of a sample from each side that is spread over time."""
        readable = [piece for piece in self.pieces if piece.lang in LANGUAGES]
        of_sides = [[piece.id for piece in readable if piece.side == side] for side in LANGUAGES]
        texts = load_analysed(pk for own in of_sides for pk in spread(own, ARTICLES_A_SIDE))
        return {
            pk: replace(text, sentences=text.sentences[:SENTENCES_READ])
            for pk, text in sorted(texts.items())
            if text.lang in LANGUAGES
        }

    @cached_property
    def sample(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.id in self.texts]

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus.of(self.texts, self.glossary, self.vectors)

    def vectors(self, lang: str, terms: Sequence[str]) -> np.ndarray:
        known = self._vectors[lang]
        return np.array([known[term] for term in terms], np.float32).reshape(len(terms), DIMENSIONS)

    @cached_property
    def _vectors(self) -> dict[str, dict[str, np.ndarray]]:
        """Of all the sample's terms, fetched once."""
        found = {}
        for lang in LANGUAGES:
            own = (text for text in self.texts.values() if text.lang == lang)
            terms = list(set().union(*(chain(text.title, *text.sentences) for text in own)))
            found[lang] = dict(zip(terms, term_vectors(lang, terms), strict=True))
        return found


def _zone(minutes: int) -> timezone:
    return timezone(timedelta(minutes=minutes))
