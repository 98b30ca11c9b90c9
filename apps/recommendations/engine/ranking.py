"""Which item a reader will open next: a log-linear model of freshness, taste and other readers' attention.

It has two sets of coefficients, both trained on real clicks: one for a reader alone, and one for a reader in
a crowd. A desk is somewhere between, so they are mixed by its number of readers.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from apps.recommendations.engine.reads import Reads

COEFFICIENTS = Path(__file__).with_name("ranking.json")
HALF_LIFE_HOURS = 240.0
SITTING_HALF_LIFE_HOURS = 0.5
HALF_A_CROWD = 25
"""With this many other readers, both sets of coefficients count alike."""

Coefficients = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Catalogue:
    ages: np.ndarray
    """Hours since each item's latest news."""
    vectors: np.ndarray
    """Of unit length, in one space for all languages."""


@dataclass(frozen=True)
class History:
    """What one reader has opened, oldest first."""

    items: np.ndarray
    ages: np.ndarray
    """Hours since then."""


def fading(hours: np.ndarray) -> np.ndarray:
    faded: np.ndarray = np.exp2(-hours / HALF_LIFE_HOURS)
    return faded


def features(catalogue: Catalogue, history: History, others: Reads) -> dict[str, np.ndarray]:
    """A column for each feature, with a row for each item. The times of `others` count from now."""
    ages = catalogue.ages
    columns = {"age": np.log(ages + 24), "of the day": np.exp(-ages / 24), "of the hour": np.exp(-ages / 2)}
    size = len(ages)
    liking = np.zeros(size)
    if len(history.items):
        weights = fading(history.ages)
        # Divided by no less than one, so that a history which has faded away stops counting.
        weights /= max(weights.sum(), 1.0)
        np.add.at(liking, history.items, weights)
        columns |= _personal(catalogue, history, weights)
    if len(others.items):
        columns |= {
            "read in the last minutes": np.log(others.attention(size, 0.0, 0.25) + 0.05),
            "read in the last hours": np.log(others.attention(size, 0.0, 2.0) + 0.1),
            "read in the last days": np.log(others.attention(size, 0.0, 72.0) + 0.5),
            "read ever": np.log(others.counts(size) + 1),
            "read together": np.log(others.read_together(liking) + 0.003),
        }
    if len(others.items) and len(history.items):
        still_there = np.exp2(-history.ages[-1] / SITTING_HALF_LIFE_HOURS)
        columns["read next"] = np.log(still_there * others.read_next(size, history.items[-1]) + 0.002)
    return columns


def _personal(catalogue: Catalogue, history: History, weights: np.ndarray) -> dict[str, np.ndarray]:
    likeness = np.maximum(catalogue.vectors[history.items] @ catalogue.vectors.T, 0)
    sitting = np.exp2(-history.ages / SITTING_HALF_LIFE_HOURS)
    sitting /= max(sitting.sum(), 1.0)
    return {
        "taste": np.log(weights @ likeness**2 + 0.003),
        "taste of this sitting": sitting @ likeness,
        "new since the last read": (catalogue.ages < history.ages.min()).astype(float),
    }


@cache
def shipped_coefficients() -> Coefficients:
    return dict(json.loads(COEFFICIENTS.read_text(encoding="utf-8")))


def scores(
    catalogue: Catalogue, history: History, others: Reads, coefficients: Coefficients | None = None
) -> np.ndarray:
    """The log odds of each item being opened next, up to a constant."""
    coefficients = coefficients or shipped_coefficients()
    readers = others.reader_count()
    crowd = readers / (readers + HALF_A_CROWD)
    total = np.zeros(len(catalogue.ages))
    for name, column in features(catalogue, history, others).items():
        total += (
            (1 - crowd) * coefficients["alone"].get(name, 0.0) + crowd * coefficients["crowd"][name]
        ) * column
    return total
