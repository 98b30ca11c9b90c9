"""Finds the sentences that a source prints under many headlines: site furniture, or a template."""

from collections.abc import Sequence
from itertools import chain, compress

import numpy as np

from apps.language.text_vectors import OPENING_SENTENCES
from apps.stories.engine.report import Report

HEADLINES = 3
"""Fewer may be one report that was updated under a new headline."""
PRINTING = np.dtype([("sentence", np.int64), ("headline", np.int64), ("article", np.int64)])


class Furniture:
    def __init__(self) -> None:
        self._printings = np.zeros(0, PRINTING)

    def drop(self, ids: np.ndarray) -> None:
        self._printings = self._printings[~np.isin(self._printings["article"], ids)]

    def strip(self, reports: Sequence[Report]) -> tuple[list[list[str]], np.ndarray]:
        """The lines that are each report's own, and the earlier articles in which these reveal furniture."""
        bodies = [report.analysed.lines[1 : 1 + OPENING_SENTENCES] for report in reports]
        added = _printings(reports, bodies)
        earlier = self._printings[_among(self._printings["sentence"], np.sort(added["sentence"]))]
        self._printings = np.concatenate([self._printings, added])
        furniture = _repeated(np.concatenate([earlier, added]))
        revealed = _among(earlier["sentence"], np.setdiff1d(furniture, _repeated(earlier)))
        is_own = iter((~_among(added["sentence"], furniture)).tolist())
        own = [
            list(compress(body, is_own)) if report.source else body
            for report, body in zip(reports, bodies, strict=True)
        ]
        return own, np.unique(earlier["article"][revealed])


def _printings(reports: Sequence[Report], bodies: Sequence[list[str]]) -> np.ndarray:
    counts = [len(body) * bool(report.source) for report, body in zip(reports, bodies, strict=True)]
    lines = chain.from_iterable(body[:count] for body, count in zip(bodies, counts, strict=True))
    sources = np.repeat([report.source for report in reports], counts)
    printings = np.zeros(sum(counts), PRINTING)
    printings["sentence"] = np.fromiter(map(hash, lines), np.int64) ^ sources
    printings["headline"] = np.repeat([hash(_headline(report)) for report in reports], counts)
    printings["article"] = np.repeat([report.id for report in reports], counts)
    return printings


def _headline(report: Report) -> str:
    return next(filter(None, report.analysed.lines), "")


def _repeated(printings: np.ndarray) -> np.ndarray:
    """The sentences that stand under enough headlines, sorted."""
    distinct = np.unique(printings["sentence"] + 31 * printings["headline"], return_index=True)[1]
    sentences, headlines = np.unique(printings["sentence"][distinct], return_counts=True)
    return sentences[headlines >= HEADLINES]


def _among(values: np.ndarray, in_order: np.ndarray) -> np.ndarray:
    """Like `np.isin`, which would sort all the values to look for a few."""
    if not len(in_order):
        return np.zeros(len(values), bool)
    return np.asarray(in_order.take(np.searchsorted(in_order, values), mode="clip") == values)
