"""Weighted words as the rows of a sparse matrix."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse


def sparse_rows(rows: Sequence[Mapping[str, float]]) -> tuple[sparse.csr_array, list[str]]:
    """The matrix, and the word of each column in alphabetical order."""
    words = sorted({word for row in rows for word in row})
    column_of = {word: column for column, word in enumerate(words)}
    values = np.array([value for row in rows for value in row.values()], dtype=np.float32)
    columns = np.array([column_of[word] for row in rows for word in row], dtype=np.int32)
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((values, columns, starts), shape=(len(rows), len(words))), words


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    return sparse.csr_array(matrix.multiply(1 / np.maximum(lengths, 1e-9)[:, None]))
