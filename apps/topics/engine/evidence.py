"""How alike two bodies of coverage are, by each kind of evidence.

The unit is a side: one language's articles of one story or topic. Every view keeps the dot products
of all sides, so the cosine of two groups of sides is a matter of sums.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from apps.topics.engine.bridge import PLACE
from apps.topics.engine.mining import Corpus
from apps.topics.engine.sparse_rows import sparse_rows, unit_rows

FEATURES = ("words", "places", "meaning", "gap")
MIN_SHARE = 0.3

Encode = Callable[[Sequence[int]], np.ndarray]
"""The sentence model's unit vector for each article."""


@dataclass(frozen=True)
class Side:
    lang: str
    count: int
    articles: Sequence[int]
    """A sample of them."""
    days: Sequence[float]
    """When each of the sample came out."""


class Evidence:
    def __init__(self, sides: Sequence[Side], corpus: Corpus, with_cliques: bool = False) -> None:
        self.sides = sides
        ids = [pk for side in sides for pk in side.articles]
        self._starts = np.cumsum([0, *(len(side.articles) for side in sides)])
        side_of_article = np.repeat(np.arange(len(sides)), np.diff(self._starts))
        summing = sparse.csr_array((np.ones(len(ids), np.float32), (side_of_article, np.arange(len(ids)))))

        words, keys = sparse_rows([corpus.articles[pk].weights for pk in ids])
        places = words[:, np.flatnonzero([key.startswith(PLACE) for key in keys])]
        of_articles = {"words": words, "places": unit_rows(places)}
        if with_cliques:
            shares = corpus.shares(ids, corpus.quasi_cliques(ids))
            of_articles["cliques"] = shares.multiply(shares >= MIN_SHARE)
        of_sides = {view: unit_rows(summing @ matrix) for view, matrix in of_articles.items()}
        self.cosines = {view: (rows @ rows.T).toarray() for view, rows in of_sides.items()}
        self.cosines["meaning"] = np.zeros((len(sides), len(sides)), np.float32)
        self.encoded = np.zeros(len(sides), bool)
        self._centrality = words.multiply(of_sides["words"][side_of_article]).sum(axis=1)
        self._weights = np.sqrt([side.count for side in sides])
        self.gaps = self._least_gaps()

    def telling_articles(self, side: int) -> list[int]:
        """The few of a side's articles that are most like the rest."""
        articles = self.sides[side].articles
        order = np.argsort(-self._centrality[self._starts[side] : self._starts[side + 1]], kind="stable")
        return [articles[position] for position in order[: 2 if len(articles) < 6 else 3]]

    def add_meaning(self, sides: Sequence[int], encode: Encode) -> None:
        if not sides:
            return
        chosen = [self.telling_articles(side) for side in sides]
        vectors = encode([pk for ids in chosen for pk in ids])
        sums = np.add.reduceat(vectors, np.cumsum([0, *map(len, chosen)])[:-1])
        sums /= np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9)
        self.cosines["meaning"][np.ix_(sides, sides)] = sums @ sums.T
        self.encoded[sides] = True

    def of_all_pairs(self) -> dict[str, np.ndarray]:
        return {**self.cosines, "gap": np.log1p(self.gaps)}

    def between(self, first: list[int], second: list[int]) -> dict[str, float]:
        """The features of two groups of sides; `meaning` only if the model has read some of each."""
        both, split = first + second, len(first)
        block = np.ix_(both, both)
        weights = np.zeros((2, len(both)))
        weights[0, :split], weights[1, split:] = self._weights[first], self._weights[second]
        features = {"gap": float(np.log1p(self.gaps[block][:split, split:].min()))}
        for view, cosines in self.cosines.items():
            (own, shared), (_, other) = weights @ cosines[block] @ weights.T
            if own * other > 0:
                features[view] = float(shared / np.sqrt(own * other))
            elif view != "meaning":
                features[view] = 0.0
        return features

    def _least_gaps(self) -> np.ndarray:
        """For each two sides, the days between their nearest articles."""
        days = np.concatenate([side.days for side in self.sides])
        days = (days - days.min()).astype(np.float32)
        to_side = np.stack(
            [np.abs(own[:, None] - days).min(axis=0) for own in np.split(days, self._starts[1:-1])]
        )
        gaps: np.ndarray = np.minimum.reduceat(to_side, self._starts[:-1], axis=1)
        return gaps
