"""The articles that new ones are compared with, in memory, a row each."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from apps.language.vocabulary import DIMENSIONS
from apps.stories.engine.furniture import Furniture
from apps.stories.engine.report import Report
from apps.stories.engine.views import HASHED, HASHED_COLUMNS, Columns, count_views

GENERAL_SHARE = 0.25
"""The part of a term's weight that comes from everyday text. It steadies a new desk, and keeps
the name of a story that fills the news from counting as a common word."""
SMOOTHING = 4
OF_TERMS = ("body", "head", "names", "links")
PERIODS = {"day": 1, "week": 7, "month": 30}
"""Views of the body in which a term is as rare as it was in so many days up to the article's own."""


class Index:
    def __init__(self) -> None:
        self.columns = Columns()
        self.ids = np.zeros(0, np.int64)
        self.days = np.zeros(0)
        self.languages = np.zeros(0, np.int16)
        self.sources = np.zeros(0, np.int64)
        self.vectors = np.zeros((0, DIMENSIONS), np.float32)
        self.counts: dict[str, csr_array] = {}
        self._furniture = Furniture()
        self._weighted: dict[str, csr_array] = {}
        self._frequencies: dict[str, np.ndarray] = {}

    def __len__(self) -> int:
        return len(self.ids)

    def rows_of(self, ids: np.ndarray) -> np.ndarray:
        order = np.argsort(self.ids)
        return order[np.searchsorted(self.ids, ids, sorter=order)]

    def add(self, reports: Sequence[Report]) -> np.ndarray:
        """Gives the earlier articles that are now known to hold furniture, and should be read again."""
        reports = sorted(reports, key=lambda report: (report.analysed.lang, report.id))
        bodies, outdated = self._furniture.strip(reports)
        langs = [report.analysed.lang for report in reports]
        parts = [self.counts] if self.counts else []
        for lang in dict.fromkeys(langs):
            own = slice(langs.index(lang), langs.index(lang) + langs.count(lang))
            parts.append(count_views(reports[own], bodies[own], self.columns))
        self.counts = {view: vstack([part[view] for part in parts], format="csr") for view in parts[0]}
        numbers = {lang: self.columns.language_number(lang) for lang in set(langs)}
        self.languages = np.append(self.languages, [numbers[lang] for lang in langs])
        self.ids = np.append(self.ids, [report.id for report in reports])
        self.days = np.append(self.days, [report.day for report in reports])
        self.sources = np.append(self.sources, [report.source for report in reports])
        self.vectors = np.vstack([self.vectors, np.array([report.vector for report in reports], np.float32)])
        self._weighted, self._frequencies = {}, {}
        return outdated

    def drop(self, ids: np.ndarray) -> None:
        kept = np.flatnonzero(~np.isin(self.ids, ids))
        if len(kept) == len(self):
            return
        self._furniture.drop(ids)
        self.counts = {view: counts[kept] for view, counts in self.counts.items()}
        for name in ("ids", "days", "languages", "sources", "vectors"):
            setattr(self, name, getattr(self, name)[kept])
        self._weighted, self._frequencies = {}, {}

    def frequencies(self, view: str) -> np.ndarray:
        """In how many articles each column of the view occurs."""
        if view not in self._frequencies:
            self._frequencies[view] = np.bincount(self.counts[view].indices, minlength=self._width(view))
        return self._frequencies[view]

    def weighted(self, view: str) -> csr_array:
        """The view in TF-IDF weights as the whole index now gives them, each row at length one."""
        if view not in self._weighted:
            counts = self.counts["body" if view in PERIODS else view]
            rows = np.repeat(np.arange(len(self)), np.diff(counts.indptr))
            if view in PERIODS:
                values = counts.data * self._rarities_lately(rows, PERIODS[view])
            else:
                frequencies = self.frequencies("body" if view == "links" else view)
                values = counts.data * self._rarities(view, frequencies, self.languages)[counts.indices]
            values /= np.sqrt(np.bincount(rows, values**2, len(self)), dtype=np.float32)[rows]
            self._weighted[view] = csr_array(
                (values, counts.indices, counts.indptr), (len(self), self._width(view))
            )
        return self._weighted[view]

    def presence(self) -> csr_array:
        """The body with every weight at one."""
        if "presence" not in self._weighted:
            body = self.weighted("body")
            self._weighted["presence"] = csr_array(
                (np.sign(body.data), body.indices, body.indptr), body.shape
            )
        return self._weighted["presence"]

    def _width(self, view: str) -> int:
        return HASHED_COLUMNS if view in HASHED else len(self.columns)

    def _rarities_lately(self, rows: np.ndarray, span: int) -> np.ndarray:
        """For each entry of the body, whose rows are given."""
        columns, days = self.counts["body"].indices, np.floor(np.nan_to_num(self.days))
        rarities = np.zeros(len(columns), np.float32)
        for day in np.unique(days):
            lately, own = (day - span < days) & (days <= day), (days == day)[rows]
            frequencies = np.bincount(columns[lately[rows]], minlength=len(self.columns))
            rarities[own] = self._rarities("body", frequencies, self.languages[lately])[columns[own]]
        return rarities

    def _rarities(self, view: str, frequencies: np.ndarray, languages: np.ndarray) -> np.ndarray:
        """For each column, among articles of these languages."""
        articles = np.bincount(languages, minlength=self.columns.language.max(initial=0) + 1)
        among = articles[self.columns.language] if view in OF_TERMS else len(languages)
        rarities = np.log((among + SMOOTHING) / (frequencies + SMOOTHING - 0.5), dtype=np.float32) + 0.3
        if view in OF_TERMS:
            rarities = (1 - GENERAL_SHARE) * rarities + GENERAL_SHARE * self.columns.rarity
        return np.maximum(rarities, 0.1)
