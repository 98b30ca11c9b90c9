"""What makes two passages of different reports tell one event: their content and their time."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from apps.events.engine.content import Content, incidence, unit_rows
from apps.events.engine.dating import NEWS_DAYS, Dating
from apps.events.engine.event import Basis
from apps.events.engine.sentences import Sentence
from apps.language.encoder import unit

TIME = (
    "same stated day",
    "same stated day across languages",
    "same day looked back on",
    "other stated day",
    "near in time",
    "tolls near in time",
    "published on one busy day",
    "told before it happened",
)
BUSY_DAY = 6
"""Many reports on one day mostly tell the same events. More than this many say no more."""
TIME_SCALE_DAYS = 2
"""The paper's time similarity falls with the gap. Here it does so by a factor of e in this many days."""
TYPICAL_AFTER = 3
"""A language's mean in the story is trusted by half once it rests on this many passages."""


def _numbers(sentence: Sentence) -> set[str]:
    """Without those of its dates."""
    dates = " ".join(sentence.text[time.start : time.end] for time in sentence.times)
    return {term for term in sentence.distinct if term[0] <= "9" and term not in dates}


def _marks(sets: Sequence[set[str]]) -> sparse.csr_matrix:
    columns = {item: column for column, item in enumerate(set().union(*sets))}
    return incidence([[columns[item] for item in own] for own in sets], len(columns) + 1)


class Passages:
    """A story's passages as arrays, from which any few can be compared."""

    def __init__(
        self,
        sentences: Sequence[Sentence],
        groups: list[list[int]],
        datings: Sequence[Dating],
        content: Content,
    ) -> None:
        openers = [sentences[group[0]] for group in groups]
        counts = content.of_groups(groups)
        self.reports = np.array([sentence.report.id for sentence in openers])
        self._languages = np.unique([sentence.lang for sentence in openers], return_inverse=True)[1]
        self._words, self._anchors = unit_rows(counts), unit_rows(counts @ content.anchors)
        self._meanings = unit(counts @ content.vectors)
        # What all passages of one language share is the story's subject, which tells no event from another.
        self._particulars = self._meanings.copy()
        for language in range(self._languages.max() + 1):
            own = self._languages == language
            self._particulars[own] -= self._meanings[own].sum(axis=0) / (own.sum() + TYPICAL_AFTER)
        self._particulars = unit(self._particulars)
        self._numbers = _marks([set().union(*(_numbers(sentences[i]) for i in group)) for group in groups])
        self._tolls = _marks(
            [{figure.kind for i in group for figure in sentences[i].figures} for group in groups]
        )
        periods = [dating.period for dating in datings]
        self._first = np.array([period.first.toordinal() if period else 0 for period in periods], np.float32)
        self._last = np.array([period.last.toordinal() if period else 0 for period in periods], np.float32)
        bases = np.array([dating.basis for dating in datings])
        self._is_stated = bases == Basis.STATED
        # Much of what a report leaves undated happened the day before.
        self._first[bases == Basis.REPORT] -= 1
        days = [sentence.report.day for sentence in openers]
        self._published = np.array([day.toordinal() if day else np.inf for day in days], np.float32)
        reports_on = Counter(report.day for report in {sentence.report for sentence in openers})
        self._busy = np.log([min(reports_on[day], BUSY_DAY) if day else 1 for day in days], dtype=np.float32)

    def compare(self, chosen: np.ndarray) -> dict[str, np.ndarray]:
        """Square arrays, one for each feature. `chosen` is in rising order."""
        across = self._languages[chosen, None] != self._languages[chosen]
        return self._by_content(chosen, across) | self._by_time(chosen, across)

    def _by_content(self, chosen: np.ndarray, across: np.ndarray) -> dict[str, np.ndarray]:
        words, anchors, numbers, meaning, particulars = (
            rows @ rows.T
            for table in (self._words, self._anchors, self._numbers, self._meanings, self._particulars)
            for rows in [table[chosen]]
        )
        words = np.sqrt(words.toarray())
        # Of a report's passages, only the most alike is likely to be the counterpart.
        opens_report = np.diff(self.reports[chosen], prepend=-1) != 0
        alike = words + meaning
        best = np.maximum.reduceat(alike, np.flatnonzero(opens_report), axis=1)[
            :, np.cumsum(opens_report) - 1
        ]
        return {
            "words": words,
            "meaning": meaning * ~across,
            "behind the best match": (best + best.T - 2 * alike) * ~across,
            "other language": across,
            "meaning across languages": meaning * across,
            "particulars across languages": particulars * across,
            "places, numbers and concepts": anchors.toarray(),
            "numbers across languages": np.minimum(numbers.toarray(), 2) * across,
        }

    def _by_time(self, chosen: np.ndarray, across: np.ndarray) -> dict[str, np.ndarray]:
        first, last, published = self._first[chosen], self._last[chosen], self._published[chosen]
        is_stated = self._is_stated[chosen]
        gap = np.maximum(first[:, None] - last, 0)
        gap += gap.T
        gap[(first == 0)[:, None] | (first == 0)] = TIME_SCALE_DAYS / 2
        is_day = is_stated & (first == last)
        same_day = is_day[:, None] & is_day & (gap == 0)
        looks_back = np.isfinite(published) & (published - first > NEWS_DAYS)
        near, tolls = np.exp(-gap / TIME_SCALE_DAYS), self._tolls[chosen]
        too_early = (first[:, None] > published) & (is_stated & (first <= published))[:, None]
        return {
            "same stated day": same_day & ~across,
            "same stated day across languages": same_day & across,
            "same day looked back on": same_day & (looks_back[:, None] | looks_back),
            "other stated day": is_stated[:, None] & is_stated & (gap > 0),
            "near in time": near,
            "tolls near in time": near * ((tolls @ tolls.T).toarray() > 0),
            "published on one busy day": ((published[:, None] == published) & ~across) * self._busy[chosen],
            "told before it happened": too_early | too_early.T,
        }
