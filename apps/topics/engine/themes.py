"""Coarser levels: topics grouped into themes by average linkage on their terms and vectors."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from apps.topics.engine.bridge import PLACE
from apps.topics.engine.description import Term
from apps.topics.engine.sparse_rows import sparse_rows, unit_rows

LIKENESS_BY_LEVEL = (0.45, 0.28)
PLACE_WEIGHT = 0.5
"""Or every theme would be a country."""
MAX_GAP_DAYS = 45


@dataclass(frozen=True)
class Outline:
    id: int
    terms: Sequence[Term]
    vector: Sequence[float]
    first_day: float
    last_day: float


def group_topics(topics: Sequence[Outline]) -> list[list[list[int]]]:
    """For each level, its groups of topic ids. Each group lies within one of the next level."""
    if len(topics) < 2:
        return [[] for _ in LIKENESS_BY_LEVEL]
    from scipy.cluster.hierarchy import fcluster, linkage

    words = unit_rows(sparse_rows([_words(topic) for topic in topics])[0])
    vectors = np.array([topic.vector for topic in topics], np.float32)
    likeness = ((words @ words.T).toarray() + vectors @ vectors.T) / 2
    gaps = np.subtract.outer([topic.first_day for topic in topics], [topic.last_day for topic in topics])
    likeness[np.maximum(gaps, gaps.T) > MAX_GAP_DAYS] = 0
    tree = linkage(np.maximum(1 - likeness[np.triu_indices(len(topics), 1)], 0), "average")

    levels = []
    for least in LIKENESS_BY_LEVEL:
        groups = defaultdict(list)
        for topic, label in zip(topics, fcluster(tree, 1 - least, "distance"), strict=True):
            groups[label].append(topic.id)
        levels.append([group for group in groups.values() if len(group) > 1])
    return levels


def _words(topic: Outline) -> dict[str, float]:
    return {
        term["key"]: term["weight"] * (PLACE_WEIGHT if term["key"].startswith(PLACE) else 1)
        for term in topic.terms
    }
