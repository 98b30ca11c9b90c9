"""The learned decision: a logistic model from evidence to the probability of being one story."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np

FORMAT = 1
SHIPPED = Path(__file__).with_name("linker.json")

WITHIN, ACROSS = KINDS = ("within a language", "across languages")
"""There is one decision for each. A stored row of features starts with its kind's position here."""


@dataclass(frozen=True)
class Decision:
    weights: Mapping[str, float]
    bias: float

    @property
    def features(self) -> list[str]:
        return list(self.weights)

    def log_odds(self, table: np.ndarray) -> np.ndarray:
        return np.asarray(table @ np.array(list(self.weights.values())) + self.bias)

    def probabilities(self, table: np.ndarray) -> np.ndarray:
        return np.asarray((1 + np.tanh(self.log_odds(table) / 2)) / 2)


@dataclass(frozen=True)
class Linker:
    decisions: Mapping[str, Decision]

    def probability(self, stored: list[float]) -> float:
        """For a row of features as memberships, seams and relations store it."""
        return float(self.decisions[KINDS[int(stored[0])]].probabilities(np.array(stored[1:])))

    def fits(self, stored: list[float]) -> bool:
        """Whether the row comes from a release with the same features."""
        return len(stored) == 1 + len(self.decisions[KINDS[int(stored[0])]].weights)

    def as_json(self) -> dict[str, Any]:
        # Pairs, since PostgreSQL's JSON does not keep the order of keys.
        decisions = {
            kind: {"bias": decision.bias, "weights": list(decision.weights.items())}
            for kind, decision in self.decisions.items()
        }
        return {"format": FORMAT, "decisions": decisions}

    @classmethod
    def from_json(cls, document: dict[str, Any]) -> Self:
        decisions = document["decisions"].items()
        return cls({kind: Decision(dict(part["weights"]), part["bias"]) for kind, part in decisions})


@cache
def shipped() -> Linker:
    return Linker.from_json(json.loads(SHIPPED.read_text()))
