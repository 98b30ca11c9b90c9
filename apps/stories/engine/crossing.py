"""Joins groups of different languages into one story.

Summed term vectors, places, numbers and time give a first answer. Where that is in doubt, the full
model reads a few articles of both sides: once a story rather than once an article, and within a budget.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array

from apps.stories.engine import tree
from apps.stories.engine.arrays import best_of_each
from apps.stories.engine.decision import ACROSS, CLOSE, Linker
from apps.stories.engine.evidence import Likeness
from apps.stories.engine.groups import Groups
from apps.stories.engine.index import Index
from apps.stories.engine.neighbours import Edges
from apps.stories.engine.weighing import Weighed, weigh

CANDIDATES = 4
FAINTEST = 0.35
WORTH_READING = 0.05
ARTICLES_READ_A_SIDE = 4
ARTICLES_READ = 400


@dataclass(frozen=True)
class Candidates:
    groups: Groups
    pairs: Edges
    given: dict[str, np.ndarray]

    @property
    def sides(self) -> tuple[Groups, Groups]:
        return self.groups[self.pairs.left], self.groups[self.pairs.right]


def candidates(index: Index, edges: Edges, rows: np.ndarray, labels: np.ndarray) -> Candidates:
    """For each group, the few foreign groups that its articles' neighbours are in."""
    groups, label_of_row = Groups.by_label(rows, labels), np.full(len(index), -1)
    label_of_row[rows] = labels
    edges = Edges(label_of_row[edges.left], label_of_row[edges.right], edges.weights)
    edges = edges[(edges.left >= 0) & (edges.right >= 0) & (edges.weights > FAINTEST)]
    size = len(groups)
    keys = np.concatenate([edges.left * size + edges.right, edges.right * size + edges.left])
    weights = np.tile(edges.weights, 2)
    strongest = best_of_each(keys, weights, 1)
    both_ways = Edges(*np.divmod(keys[strongest], size), weights[strongest])
    language = index.languages[groups.first_rows]
    asking = both_ways.left * (language.max() + 1) + language[both_ways.right]
    chosen = both_ways[best_of_each(asking, both_ways.weights, CANDIDATES)]
    ends = np.minimum(chosen.left, chosen.right), np.maximum(chosen.left, chosen.right)
    distinct = np.unique(ends[0] * size + ends[1], return_index=True)[1]
    pairs = Edges(*ends, chosen.weights)[distinct]
    return Candidates(groups, pairs, {"best pair": pairs.weights, **_margins(pairs, language)})


def _margins(pairs: Edges, language: np.ndarray) -> dict[str, np.ndarray]:
    """How far each pair stands above the best other match that its two sides have in those languages."""
    languages = language.max() + 1
    ends = np.concatenate(
        [pairs.left * languages + language[pairs.right], pairs.right * languages + language[pairs.left]]
    )
    weights = np.tile(pairs.weights, 2)
    best, second = (np.full(len(language) * languages, FAINTEST) for _ in range(2))
    is_best = np.zeros(len(ends), bool)
    is_best[best_of_each(ends, weights, 1)] = True
    best[ends[is_best]] = weights[is_best]
    np.maximum.at(second, ends[~is_best], weights[~is_best])
    margins = (weights - np.where(is_best, second[ends], best[ends])).reshape(2, -1)
    return {"wider margin": margins.max(axis=0), "narrower margin": margins.min(axis=0)}


def weigh_candidates(
    index: Index, found: Candidates, linker: Linker, meanings: Callable[[np.ndarray], np.ndarray]
) -> list[Weighed]:
    """The pairs that were read closely, and then the others."""
    first = weigh(index, *found.sides, linker, ACROSS, found.given)
    is_read = _affordable(first)
    one, other = (side[is_read] for side in found.sides)
    given = {name: values[is_read] for name, values in found.given.items()}
    closely = weigh(index, one, other, linker, CLOSE, given | read(index, one, other, meanings))
    return [closely, first[~is_read]]


def read(
    index: Index, one: Groups, other: Groups, meanings: Callable[[np.ndarray], np.ndarray]
) -> dict[str, np.ndarray]:
    """The features that come from the full model."""
    sides = [side.averaging(len(index), ARTICLES_READ_A_SIDE) for side in (one, other)]
    rows = np.union1d(sides[0].indices, sides[1].indices)
    vectors = meanings(rows) if len(rows) else np.zeros((0, 1))
    likeness = Likeness(sides[0][:, rows] @ vectors, sides[1][:, rows] @ vectors)
    return {"meaning mean": likeness.mean**2, "meaning cosine": likeness.cosine**2}


def _affordable(weighed: Weighed) -> np.ndarray:
    """The doubtful pairs with most at stake, as far as the budget of articles reaches."""
    chances = weighed.probabilities
    stakes = chances * (1.2 - chances) * np.sqrt(np.minimum(weighed.one.sizes, weighed.other.sizes))
    is_read, paid = np.zeros(len(chances), bool), dict[int, int]()
    spent = 0
    for pair in sorted(np.flatnonzero(chances > WORTH_READING), key=lambda pair: -stakes[pair]):
        sides = {
            side.starts[pair]: min(side.sizes[pair], ARTICLES_READ_A_SIDE)
            for side in (weighed.one, weighed.other)
        }
        cost = sum(count for start, count in sides.items() if start not in paid)
        if spent + cost <= ARTICLES_READ:
            is_read[pair], spent = True, spent + cost
            paid.update(sides)
    return is_read


def join(index: Index, found: Candidates, weighed: list[Weighed], anchors: np.ndarray) -> np.ndarray:
    """A story number for each group: average linkage on the probabilities, so that one link makes no chain."""
    groups = found.groups
    left, right = (
        np.searchsorted(groups.starts, np.concatenate([side.starts for side in sides]))
        for sides in ([part.one for part in weighed], [part.other for part in weighed])
    )
    probabilities = np.concatenate([part.probabilities for part in weighed])
    language, shares = index.languages[groups.first_rows], np.sqrt(groups.sizes)
    members = coo_array((shares, (np.arange(len(groups)), language))).toarray()
    merged = tree.grow(
        Edges(left, right, probabilities * shares[left] * shares[right]), members, anchors, floor=0.5
    )
    return np.unique(merged.cut(np.ones(len(merged.heights)))[: len(groups)], return_inverse=True)[1]
