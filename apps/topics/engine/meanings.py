"""The full model's vectors for the articles that close calls need."""

from collections.abc import Callable, Mapping

import numpy as np

from apps.language.encoder import encode

TOKENS_READ = 96
REMEMBERED = 20_000


def text_to_read(title: str, text: str) -> str:
    return f"{title}\n{text}".strip()


class Meanings:
    def __init__(self) -> None:
        self.known: dict[int, np.ndarray] = {}

    def forget(self, ids: list[int]) -> None:
        for key in ids:
            self.known.pop(key, None)

    def of(self, ids: list[int], texts: Callable[[list[int]], Mapping[int, str]]) -> np.ndarray:
        if len(self.known) > REMEMBERED:
            self.known.clear()
        if missing := [key for key in ids if key not in self.known]:
            found = texts(missing)
            self.known |= zip(
                missing, encode([found.get(key, "") for key in missing], TOKENS_READ), strict=True
            )
        return np.array([self.known[key] for key in ids])
