"""A function's results as a dictionary."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Memo(dict[str, T]):
    """Like `lru_cache`, but `map(memo.__getitem__, words)` never leaves C on a hit."""

    def __init__(self, function: Callable[[str], T], limit: int = 300_000) -> None:
        self.function, self.limit = function, limit

    def __missing__(self, key: str) -> T:
        if len(self) >= self.limit:
            self.clear()
        value = self[key] = self.function(key)
        return value
