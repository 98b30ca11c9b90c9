"""Array steps that several parts of the engine share."""

import numpy as np
from scipy.sparse import csr_array

PAIRS_AT_ONCE = 20_000


def best_of_each(keys: np.ndarray, scores: np.ndarray, count: int) -> np.ndarray:
    """The positions of each key's highest scores. Scores lie between zero and ten."""
    order = np.argsort(keys * 16.0 - scores, kind="stable")
    ranked = keys[order]
    return order[np.arange(len(order)) - np.searchsorted(ranked, ranked) < count]


def row_sums(matrix: csr_array) -> np.ndarray:
    return np.asarray(matrix.sum(axis=1))


def pair_products(matrix: csr_array | np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The dot product of each pair of rows."""
    products = np.zeros(len(left), np.float32)
    for start in range(0, len(left), PAIRS_AT_ONCE):
        part = slice(start, start + PAIRS_AT_ONCE)
        products[part] = (matrix[left[part]] * matrix[right[part]]).sum(axis=1)
    return products
