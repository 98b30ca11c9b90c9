"""Runs a plan over segments, newest first, and ranks what matches by BM25.

Reading stops once the newest `limit` matches are known, so a common word costs no more in a large
archive than in a small one. A rare word is read in every segment, and the other words of its
query only in the segments that have it.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from apps.search.engine.plan import Clause, Option, Phrase, Plan, Run, runs_of
from apps.search.engine.segments import NOWHERE

SATURATION, LENGTH_EFFECT = 1.2, 0.6
HEADLINE_WEIGHT = 4
# Between two equal matches the newer wins; age takes away at most this share of a score.
AGE_EFFECT, HALF_LIFE_SECONDS = 0.3, 7 * 86_400
FIRST_WAVE_ARTICLES = 20_000


class Shelf:
    """What is known of a segment's articles without reading its blocks."""

    def __init__(self, segment: int, entries: np.ndarray) -> None:
        self.segment = segment
        self.articles, self.moments, self.sources = (
            entries[name].copy() for name in ("article", "moment", "source")
        )
        self.starts, self.text_starts = entries["start"].copy(), entries["text_start"].copy()
        codes, self._lang_numbers = np.unique(entries["lang"], return_inverse=True)
        self.langs = [code.decode() for code in codes]
        self.latest = int(self.moments.max())
        self._lengths = entries["end"] - entries["start"]

    def written_in(self, langs: frozenset[str]) -> np.ndarray:
        return np.array([lang in langs for lang in self.langs])[self._lang_numbers]

    @cached_property
    def relative_lengths(self) -> np.ndarray:
        """Against the mean of the same language, since units differ in size."""
        means = np.bincount(self._lang_numbers, self._lengths) / np.bincount(self._lang_numbers)
        return (self._lengths / means[self._lang_numbers]).astype(np.float32)


Read = Callable[[str, Sequence[int]], dict[int, np.ndarray]]
"""A unit's positions in each of these segments that has any."""
Scope = dict[Shelf, np.ndarray]
"""Which articles of each segment are still in question."""
Scores = dict[Shelf, np.ndarray]
"""For each article of a segment; above zero where it matches. Segments without a match are left out."""


@dataclass(frozen=True)
class Matches:
    articles: list[int]
    """Best first."""
    complete: bool
    """False if older matches were left out."""


def search(
    plan: Plan, shelves: Sequence[Shelf], allowed: Callable[[Shelf], np.ndarray], read: Read, limit: int
) -> Matches:
    waiting = sorted(shelves, key=lambda shelf: -shelf.latest)
    matcher = _Matcher(read)
    articles, moments, scores = np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0)
    wave_size = FIRST_WAVE_ARTICLES
    while waiting and np.count_nonzero(moments >= waiting[0].latest) <= limit:
        length = 1 + np.searchsorted(np.cumsum([len(shelf.articles) for shelf in waiting]), wave_size)
        wave, waiting = waiting[:length], waiting[length:]
        found = [
            (shelf, score, score > 0)
            for shelf, score in matcher.run(plan, {one: allowed(one) for one in wave}).items()
        ]
        articles = np.concatenate([articles, *(shelf.articles[hit] for shelf, _, hit in found)])
        moments = np.concatenate([moments, *(shelf.moments[hit] for shelf, _, hit in found)])
        scores = np.concatenate([scores, *(score[hit] for _, score, hit in found)])
        wave_size *= 3
    newest = np.lexsort((-articles, -moments))[:limit]
    ages = moments.max(initial=0) - moments[newest]
    ranks = scores[newest] * (1 - AGE_EFFECT + AGE_EFFECT * 0.5 ** (ages / HALF_LIFE_SECONDS))
    return Matches(articles[newest[np.argsort(-ranks, kind="stable")]].tolist(), len(articles) <= limit)


@dataclass
class _Matcher:
    read: Read
    positions: dict[tuple[str, int], np.ndarray] = field(default_factory=dict)
    frequency: Counter[str] = field(default_factory=Counter)
    """Of each unit in the first segment that was read for it, as a guide to which to read first."""
    rarities: dict[Phrase, float] = field(default_factory=dict)

    def run(self, plan: Plan, scope: Scope) -> Scores:
        self.positions.clear()
        totals = {
            shelf: allowed.astype(np.float32) * 1e-6 for shelf, allowed in scope.items() if allowed.any()
        }
        if totals and not self.frequency:
            sample = max(totals, key=lambda shelf: len(shelf.articles))
            for unit in {unit for run in plan.runs() for unit in run.units}:
                self.frequency[unit] = len(self._positions(unit, [sample])[sample])
        for clause in sorted(plan.required, key=self._cost):
            totals = _both(totals, self._clause(clause, _scope(totals)))
        for clause in plan.excluded:
            for shelf, unwanted in self._clause(clause, _scope(totals)).items():
                totals[shelf][unwanted > 0] = 0
        for clause in plan.preferred:
            for shelf, bonus in self._clause(clause, _scope(totals)).items():
                totals[shelf] += bonus
        return totals

    def _cost(self, clause: Clause) -> int:
        return sum(min(self.frequency[unit] for unit in run.units) for run in runs_of(clause))

    def _clause(self, clause: Clause, scope: Scope) -> Scores:
        best: Scores = {}
        for option in clause:
            for shelf, score in self._option(option, scope).items():
                best[shelf] = np.maximum(best.get(shelf, 0), score)
        return best

    def _option(self, option: Option, scope: Scope) -> Scores:
        totals = self._phrase(option[0], scope)
        for phrase in option[1:]:
            totals = _both(totals, self._phrase(phrase, _scope(totals)))
        return totals

    def _phrase(self, phrase: Phrase, scope: Scope) -> Scores:
        uses: dict[Shelf, np.ndarray] = {}
        searched = 0
        for run in phrase:
            readable = {shelf: shelf.written_in(run.langs) for shelf in scope}
            shelves = [shelf for shelf in scope if (readable[shelf] & scope[shelf]).any()]
            searched += sum(np.count_nonzero(readable[shelf]) for shelf in shelves)
            for shelf, starts in self._run(run, shelves).items():
                uses[shelf] = uses.get(shelf, 0) + _weighted_uses(shelf, starts) * readable[shelf]
        # The first estimate is kept, so that the scores of all waves compare.
        if uses and phrase not in self.rarities:
            having = sum(map(np.count_nonzero, uses.values()))
            self.rarities[phrase] = float(np.log1p((searched - having + 0.5) / (having + 0.5)))
        scores = {}
        for shelf, counts in uses.items():
            if (wanted := counts * scope[shelf]).any():
                damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * shelf.relative_lengths)
                scores[shelf] = self.rarities[phrase] * wanted / (wanted + damping)
        return scores

    def _run(self, run: Run, shelves: list[Shelf]) -> dict[Shelf, np.ndarray]:
        """The positions at which the run starts."""
        steps = sorted((self.frequency[unit], offset, unit) for offset, unit in enumerate(run.units))
        starts: dict[Shelf, np.ndarray] = {}
        for _, offset, unit in steps:
            for shelf, positions in self._positions(unit, shelves).items():
                if shelf not in starts:
                    starts[shelf] = positions[positions >= offset] - offset if offset else positions
                else:
                    starts[shelf] = starts[shelf][_among(starts[shelf] + offset, positions)]
            shelves = [shelf for shelf in shelves if len(starts[shelf])]
        return {shelf: starts[shelf] for shelf in shelves}

    def _positions(self, unit: str, shelves: Sequence[Shelf]) -> dict[Shelf, np.ndarray]:
        if unread := [shelf.segment for shelf in shelves if (unit, shelf.segment) not in self.positions]:
            found = self.read(unit, unread)
            self.positions.update({(unit, segment): found.get(segment, NOWHERE) for segment in unread})
        return {shelf: self.positions[unit, shelf.segment] for shelf in shelves}


def _scope(scores: Scores) -> Scope:
    return {shelf: score > 0 for shelf, score in scores.items()}


def _both(scores: Scores, further: Scores) -> Scores:
    return {shelf: (scores[shelf] + score) * (score > 0) for shelf, score in further.items()}


def _among(wanted: np.ndarray, ascending: np.ndarray) -> np.ndarray:
    if not len(ascending):
        return np.zeros(len(wanted), bool)
    return ascending.take(ascending.searchsorted(wanted), mode="clip") == wanted


def _weighted_uses(shelf: Shelf, positions: np.ndarray) -> np.ndarray:
    """How often each article has one of the positions, with those in its headline counting more."""
    if len(positions) < len(shelf.starts):
        owners = shelf.starts.searchsorted(positions, side="right") - 1
        weights = np.where(positions < shelf.text_starts[owners], HEADLINE_WEIGHT, 1)
        return np.bincount(owners, weights, len(shelf.starts))
    before = positions.searchsorted(shelf.starts)
    in_headline = positions.searchsorted(shelf.text_starts) - before
    return np.diff(before, append=len(positions)) + (HEADLINE_WEIGHT - 1) * in_headline
