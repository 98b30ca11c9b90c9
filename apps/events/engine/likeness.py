"""What makes two passages of different reports tell one event: their content and their time."""

from collections.abc import Sequence

import numpy as np

from apps.events.engine.content import Content, meanings, unit_rows
from apps.events.engine.dating import Dating
from apps.events.engine.event import Basis
from apps.events.engine.sentences import Sentence
from apps.language.encoder import unit

TIME = ("same stated day", "other stated day", "near in time", "told before it happened")
TIME_SCALE_DAYS = 2
"""The paper's time similarity falls with the gap. Here it does so by a factor of e in this many days."""
TYPICAL_AFTER = 3
"""A language's mean in the story is trusted by half once it rests on this many passages."""


class Passages:
    """A story's passages as arrays, from which any few can be compared."""

    def __init__(
        self, sentences: Sequence[Sentence], groups: list[list[int]], datings: Sequence[Dating], content: Content
    ) -> None:
        openers = [sentences[group[0]] for group in groups]
        counts = content.of_groups(groups)
        self.reports = np.array([sentence.report.id for sentence in openers])
        self._languages = np.unique([sentence.lang for sentence in openers], return_inverse=True)[1]
        self._words, self._anchors = unit_rows(counts), unit_rows(counts @ content.anchors)
        self._meanings = meanings(counts, content)
        # What all passages of one language share is the story's subject, which tells no event from another.
        self._particulars = self._meanings.copy()
        for language in range(self._languages.max() + 1):
            own = self._languages == language
            self._particulars[own] -= self._meanings[own].sum(axis=0) / (own.sum() + TYPICAL_AFTER)
        self._particulars = unit(self._particulars)
        periods = [dating.period for dating in datings]
        self._first = np.array([period.first.toordinal() if period else 0 for period in periods], np.float32)
        self._last = np.array([period.last.toordinal() if period else 0 for period in periods], np.float32)
        bases = np.array([dating.basis for dating in datings])
        self._is_stated = bases == Basis.STATED
        # Much of what a report leaves undated happened the day before.
        self._first[bases == Basis.REPORT] -= 1
        days = [sentence.report.day for sentence in openers]
        self._published = np.array([day.toordinal() if day else np.inf for day in days], np.float32)

    def compare(self, chosen: np.ndarray) -> dict[str, np.ndarray]:
        """Square arrays, one for each feature."""

        def products(rows: np.ndarray) -> np.ndarray:
            return np.asarray(rows @ rows.T)

        languages, first, is_stated = self._languages[chosen], self._first[chosen], self._is_stated[chosen]
        words, anchors = self._words[chosen], self._anchors[chosen]
        across = languages[:, None] != languages
        gap = np.maximum(first[:, None] - self._last[chosen], 0)
        gap += gap.T
        gap[(first == 0)[:, None] | (first == 0)] = TIME_SCALE_DAYS / 2
        is_day = is_stated & (first == self._last[chosen])
        has_happened = is_stated & (first <= self._published[chosen])
        too_early = (first[:, None] > self._published[chosen]) & has_happened[:, None]
        meaning = products(self._meanings[chosen])
        return {
            "words": np.sqrt((words @ words.T).toarray()),
            "meaning": meaning * ~across,
            "other language": across,
            "meaning across languages": meaning * across,
            "particulars across languages": products(self._particulars[chosen]) * across,
            "places, numbers and concepts": (anchors @ anchors.T).toarray(),
            "same stated day": is_day[:, None] & is_day & (gap == 0),
            "other stated day": is_stated[:, None] & is_stated & (gap > 0),
            "near in time": np.exp(-gap / TIME_SCALE_DAYS),
            "told before it happened": too_early | too_early.T,
        }
