"""TextRank (section 2.1 of the paper), with its window of five words and damping of 0.85.

Many texts are ranked at once, as the blocks of one sparse graph.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

WINDOW = 5
DAMPING = 0.85
ITERATIONS = 12


class WordGraphs:
    """The undirected word graph of each text, and each word's score in it."""

    def __init__(self, texts: Sequence[Sequence[str]]) -> None:
        self._nodes: list[dict[str, int]] = []
        self._words: list[str] = []
        sequence: list[int] = []
        for text in texts:
            nodes = {word: node for node, word in enumerate(dict.fromkeys(text), len(self._words))}
            self._nodes.append(nodes)
            self._words.extend(nodes)
            sequence.extend(map(nodes.__getitem__, text))
        text_of_position = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
        self._edges = _edges(np.array(sequence, dtype=np.int32), text_of_position, len(self._words))
        degrees = np.maximum(self._edges.sum(axis=1), 1)
        self._scores = np.ones(len(self._words))
        for _ in range(ITERATIONS):
            self._scores = 1 - DAMPING + DAMPING * (self._edges @ (self._scores / degrees))
        self._votes = self._scores / degrees

    def scores(self, text: int) -> dict[str, float]:
        nodes = self._nodes[text]
        start = next(iter(nodes.values()), 0)
        return dict(zip(nodes, self._scores[start : start + len(nodes)].tolist(), strict=True))

    def voters(self, text: int, word: str) -> list[str]:
        """The word's neighbours in that text, those that add most to its score first."""
        node = self._nodes[text].get(word)
        if node is None:
            return []
        row = slice(*self._edges.indptr[node : node + 2])
        neighbours = self._edges.indices[row]
        votes = self._edges.data[row] * self._votes[neighbours]
        return [self._words[neighbour] for neighbour in neighbours[np.argsort(-votes, kind="stable")]]


def _edges(sequence: np.ndarray, text_of_position: np.ndarray, size: int) -> sparse.csr_array:
    starts, ends = [], []
    for distance in range(1, WINDOW):
        left, right = sequence[:-distance], sequence[distance:]
        joined = (text_of_position[:-distance] == text_of_position[distance:]) & (left != right)
        starts.append(left[joined])
        ends.append(right[joined])
    rows, columns = np.concatenate(starts + ends), np.concatenate(ends + starts)
    return sparse.csr_array((np.ones(len(rows), dtype=np.float32), (rows, columns)), shape=(size, size))
