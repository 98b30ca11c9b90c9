"""Trained linear models, kept as readable JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).with_name("coefficients")


@dataclass(frozen=True)
class Linear:
    bias: float
    weights: Mapping[str, float]
    words: Mapping[str, float] = field(default_factory=dict)

    def margins(self, rows: np.ndarray, names: Sequence[str]) -> np.ndarray:
        margins: np.ndarray = rows @ np.array([self.weights.get(name, 0) for name in names], np.float32)
        return margins + np.float32(self.bias)

    def combine(self, features: Mapping[str, np.ndarray]) -> np.ndarray:
        """The margins of features that come as arrays of one shape."""
        return np.asarray(sum(weight * features[name] for name, weight in self.weights.items()) + self.bias)

    def save(self, name: str) -> None:
        text = json.dumps(asdict(self), ensure_ascii=False, indent=0)
        (FOLDER / f"{name}.json").write_text(text + "\n", encoding="utf-8")


@cache
def load(name: str) -> Linear:
    return Linear(**json.loads((FOLDER / f"{name}.json").read_bytes()))


def probability(margins: np.ndarray) -> np.ndarray:
    return np.asarray(0.5 + 0.5 * np.tanh(margins / 2))
