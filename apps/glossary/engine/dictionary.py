"""A dictionary between any two languages, read off the general vocabulary's term vectors.

Some words lie near everything. CSLS (Conneau et al., 2018) takes from each cosine half of how near
the candidate is to the other language as a whole. Vectors confuse names, so don't ask about those.
"""

import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from apps.language.cache import built
from apps.language.model_files import model_name
from apps.language.vocabulary import vocabulary

CANDIDATES = 3
MIN_COSINE = 0.5
CLOSE_SECOND = 0.05
"""A candidate that scores within this of the best is another sense."""
COMMON_WORD_BONUS = 0.02
"""For each step of rarity. Of two words for one thing, readers know the commoner."""
HUB_SAMPLE = 4000
HUB_NEIGHBOURS = 5
ROWS_A_BLOCK = 500


class Translation(NamedTuple):
    term: str
    cosine: float


class Dictionary:
    def __init__(self, source: str, target: str) -> None:
        self._source, self._target = source, target
        self._terms = vocabulary().terms(target)
        self._found: dict[str, list[Translation]] = {}
        rarities = np.array([vocabulary().rarity(target, term) for term in self._terms], dtype=np.float32)
        self._handicaps = _hubness(source, target) / 2 + COMMON_WORD_BONUS * rarities

    def look_up(self, terms: Iterable[str]) -> dict[str, list[Translation]]:
        """Each term's likely translations, best first. Terms without any are left out."""
        known = vocabulary().rows(self._source)
        wanted = sorted({term for term in terms if term in known})
        new = [term for term in wanted if term not in self._found]
        for start in range(0, len(new), ROWS_A_BLOCK):
            self._translate(new[start : start + ROWS_A_BLOCK])
        return {term: self._found[term] for term in wanted if self._found[term]}

    def _translate(self, terms: list[str]) -> None:
        scores = vocabulary().vectors(self._source, terms) @ vocabulary().matrix(self._target).T
        scores -= self._handicaps
        for term, row in zip(terms, scores, strict=True):
            close = np.flatnonzero(row >= row.max() - CLOSE_SECOND)
            best = close[np.argsort(-row[close], kind="stable")[:CANDIDATES]]
            found = (Translation(self._terms[i], float(row[i] + self._handicaps[i])) for i in best)
            self._found[term] = [translation for translation in found if translation.cosine >= MIN_COSINE]


def translate(terms: Iterable[str], source: str, target: str) -> dict[str, list[Translation]]:
    if not (vocabulary().rows(source) and vocabulary().rows(target)):
        return {}
    return _dictionary(source, target).look_up(terms)


@cache
def _dictionary(source: str, target: str) -> Dictionary:
    return Dictionary(source, target)


def _hubness(source: str, target: str) -> np.ndarray:
    """For each target word, its mean cosine with its nearest common source words."""

    def measure(folder: Path) -> None:
        sample, words = vocabulary().matrix(source)[:HUB_SAMPLE], vocabulary().matrix(target)
        means = []
        for start in range(0, len(words), ROWS_A_BLOCK):
            cosines = words[start : start + ROWS_A_BLOCK] @ sample.T
            means.append(np.partition(cosines, -HUB_NEIGHBOURS)[:, -HUB_NEIGHBOURS:].mean(axis=1))
        np.save(folder / "hubness.npy", np.concatenate(means))

    fingerprint = zlib.crc32(" ".join(vocabulary().terms(target)).encode())
    folder = built(f"hubness-{model_name()}-{source}-{target}-{fingerprint:x}", measure)
    hubness: np.ndarray = np.load(folder / "hubness.npy")
    return hubness
