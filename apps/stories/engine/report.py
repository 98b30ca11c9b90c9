from dataclasses import dataclass, field

import numpy as np

from apps.language.analysis import Analysed
from apps.language.syntax import Relation


@dataclass(frozen=True, slots=True)
class Report:
    """What linking needs to know of an article."""

    id: int
    analysed: Analysed
    vector: np.ndarray
    day: float
    """The publication time in days since any fixed moment, or NaN."""
    source: int
    """Zero if unknown."""
    abstract: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    """The terms of the titles that an editor listed as related."""
    concepts: list[str] = field(default_factory=list)
    """The glossary's keys for the terms that it can translate."""
    relations: list[Relation] = field(default_factory=list)
    """The syntax of the headline and lead, for a decision that weighs it."""
