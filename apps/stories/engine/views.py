"""The views of an article: sparse counts of its words, its opening, its word pairs, names and so on.

These are the surface features of Kazennikov and Trifonov's base model. Word pairs and sentences are
hashed into a fixed space, as there. Single terms get a column each, so that none is mistaken for another.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from apps.language import get_language
from apps.language.places import country_of
from apps.language.text_vectors import OPENING_TERMS, weights_by_position
from apps.language.vocabulary import DIMENSIONS, vocabulary
from apps.stories.engine.report import Report

HASHED_COLUMNS = 2**21
HEAD_TERMS = 25
"""Content terms. A count serves where "headline and lead" would not, as many articles lack a headline."""
PAIRED_TERMS = 120
LANGUAGE_FREE = ""


class Columns:
    """Gives each term of each language a column, and remembers what is known of it."""

    def __init__(self) -> None:
        self._column_of: dict[str, dict[str, int]] = {}
        self.language = np.zeros(0, np.int16)
        self.rarity = np.zeros(0, np.float32)
        """In everyday text. Zero for a stop word."""
        self.vector_row = np.zeros(0, np.int32)
        """In the general vocabulary of its language, or -1."""
        self.language_number(LANGUAGE_FREE)

    def __len__(self) -> int:
        return len(self.language)

    def language_number(self, lang: str) -> int:
        self._column_of.setdefault(lang, {})
        return list(self._column_of).index(lang)

    def of(self, lang: str, terms: Sequence[str]) -> np.ndarray:
        number = self.language_number(lang)
        column_of = self._column_of[lang]
        if new := sorted(set(terms).difference(column_of)):
            column_of.update(zip(new, range(len(self), len(self) + len(new)), strict=True))
            stop_words = get_language(lang).stop_words if lang else frozenset()
            rarity = [0 if term in stop_words else vocabulary().rarity(lang, term) for term in new]
            self.rarity = np.append(self.rarity, np.array(rarity, np.float32))
            row_of = vocabulary().rows(lang)
            self.vector_row = np.append(
                self.vector_row, np.array([row_of.get(term, -1) for term in new], np.int32)
            )
            self.language = np.append(self.language, np.full(len(new), number, np.int16))
        return np.fromiter(map(column_of.__getitem__, terms), np.int32, len(terms))

    def vectors(self, columns: np.ndarray) -> np.ndarray:
        vectors = np.zeros((len(columns), DIMENSIONS), np.float32)
        for number, lang in enumerate(self._column_of):
            own = (self.language[columns] == number) & (self.vector_row[columns] >= 0)
            vectors[own] = vocabulary().matrix(lang)[self.vector_row[columns[own]]]
        return vectors


def sentence_keys(report: Report) -> list[int]:
    """A column for each sentence that is the same wherever its source prints that sentence."""
    lines = map(" ".join, report.analysed.sentences[:40])
    return [crc32(line.encode(), report.source) % HASHED_COLUMNS for line in lines]


def count_views(
    reports: Sequence[Report], bodies: Sequence[Iterable[list[str]]], columns: Columns
) -> dict[str, csr_array]:
    """For reports of one language, and the sentences of each that are to count."""
    lang, size = reports[0].analysed.lang, len(reports)
    texts = [
        [*report.analysed.title, *report.abstract, *chain.from_iterable(body)][:OPENING_TERMS]
        for report, body in zip(reports, bodies, strict=True)
    ]
    lengths = np.array([len(text) for text in texts])
    weights = weights_by_position(lengths, np.array([len(report.analysed.title) for report in reports]))
    rows, terms = _laid_out(texts, lang, columns)
    content = columns.rarity[terms] > 0
    rows, terms, weights = rows[content], terms[content], weights[content]
    positions = np.arange(len(rows)) - np.searchsorted(rows, rows)
    body = _matrix(size, rows, terms, weights).log1p()
    in_head, paired = positions < HEAD_TERMS, np.flatnonzero((positions > 0) & (positions < PAIRED_TERMS))
    pairs = (terms[paired - 1].astype(np.int64) * 1_000_003 + terms[paired]) % HASHED_COLUMNS

    def listed(lists: Sequence[Sequence[str]], of_lang: str) -> csr_array:
        list_rows, items = _laid_out(lists, of_lang, columns)
        return _matrix(size, list_rows, items, columns.rarity[items]).sign()

    entities = [_entities(report) for report in reports]
    entity_weights = np.fromiter(chain.from_iterable(map(dict.values, entities)), np.float32)
    return {
        "body": body,
        "head": _matrix(size, rows[in_head], terms[in_head]).sign(),
        "pairs": _matrix(size, rows[paired], pairs).sign(),
        "names": body.multiply(listed([report.analysed.names for report in reports], lang)).tocsr(),
        "links": listed([report.links for report in reports], lang),
        "numbers": listed([report.analysed.numbers for report in reports], LANGUAGE_FREE),
        "places": _matrix(size, *_laid_out(entities, LANGUAGE_FREE, columns), entity_weights),
        "source": listed(
            [[f"@{report.source}"] if report.source else [] for report in reports], LANGUAGE_FREE
        ),
    }


def _entities(report: Report) -> dict[str, float]:
    """Places count by how soon they are named, and stand for their countries at half weight."""
    weights: dict[str, float] = {}
    for keys in (report.analysed.places, report.concepts):
        for rank, key in enumerate(keys):
            weights.setdefault(key, 2 / (2 + rank))
            weights.setdefault(country_of(key), 1 / (2 + rank))
    return weights


def _laid_out(lists: Sequence[Collection[str]], lang: str, columns: Columns) -> tuple[np.ndarray, np.ndarray]:
    """The row and the column of every item."""
    rows = np.repeat(np.arange(len(lists), dtype=np.int32), [len(items) for items in lists])
    return rows, columns.of(lang, list(chain.from_iterable(lists)))


def _matrix(size: int, rows: np.ndarray, columns: np.ndarray, values: np.ndarray | None = None) -> csr_array:
    values = np.ones(len(rows), np.float32) if values is None else values
    matrix = csr_array((values, (rows, columns.astype(np.int32))), shape=(size, HASHED_COLUMNS))
    matrix.eliminate_zeros()
    return matrix
