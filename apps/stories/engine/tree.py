"""Average-linkage clustering of a sparse graph, and the best place to cut its tree.

In each round every two clusters that are each other's best match merge. That gives the same tree as
merging one pair at a time, in a few dozen array steps.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array

from apps.stories.engine.neighbours import NEIGHBOURS, Edges

FREE = 0
"""The anchor of a leaf that is tied to no story. Leaves of different anchors never meet in one cluster."""


@dataclass(frozen=True)
class Tree:
    """Nodes are numbered from the leaves up, so a merge's children come before it."""

    leaves: int
    children: np.ndarray
    heights: np.ndarray
    """The mean weight between the two sides of each merge."""
    coverage: np.ndarray
    """The share of their pairs that an edge joins."""

    def ranges(self, leaf_sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each node's start and size, with the leaves laid out so that every node's members are adjacent."""
        children, sizes = self.children.tolist(), leaf_sizes.tolist()
        for left, right in children:
            sizes.append(sizes[left] + sizes[right])
        starts, used = [-1] * len(sizes), 0
        for node in reversed(range(len(sizes))):
            if starts[node] < 0:
                starts[node], used = used, used + sizes[node]
            if node >= self.leaves:
                left, right = children[node - self.leaves]
                starts[left], starts[right] = starts[node], starts[node] + sizes[left]
        return np.array(starts, int), np.array(sizes, int)

    def cut(self, gains: np.ndarray) -> np.ndarray:
        """The cluster of every node, as its top node, for the cut whose kept merges gain most in sum.

        A doubtful merge is kept if a good one above needs it. A node above the cut gets -1.
        """
        children = self.children.tolist()
        whole, best = [0.0] * self.leaves, [0.0] * self.leaves
        for (left, right), gain in zip(children, gains.tolist(), strict=True):
            whole.append(whole[left] + whole[right] + gain)
            best.append(max(whole[-1], best[left] + best[right]))
        tops = [-1] * len(whole)
        for node in reversed(range(len(whole))):
            if tops[node] < 0 and whole[node] >= best[node]:
                tops[node] = node
            if node >= self.leaves:
                left, right = children[node - self.leaves]
                tops[left] = tops[right] = tops[node]
        return np.array(tops, int)


def grow(edges: Edges, members: np.ndarray, anchors: np.ndarray, floor: float) -> Tree:
    """The tree over leaves that `edges` join, down to a mean weight of `floor`.

    `members` counts each leaf's articles. If it has a column a language, only pairs of different
    languages can be compared, and the mean is over those.
    """
    leaves, members, anchors = len(members), members.astype(float), anchors.copy()
    node_of, merges, nodes = np.arange(leaves), [], leaves
    # One complex number carries an edge's weight and its count through the summing of duplicates.
    left, right, sums = edges.left, edges.right, edges.weights + 1j
    while True:
        left, right, sums = _between_clusters(left, right, sums, anchors)
        pairs = np.maximum(_comparable_pairs(members, left, right), sums.imag)
        means = sums.real / pairs
        chosen = _mutual_best(left, right, means, leaves, floor)
        if not len(chosen):
            break
        kept, absorbed = left[chosen], right[chosen]
        merges.append((node_of[kept], node_of[absorbed], means[chosen], (sums.imag / pairs)[chosen]))
        node_of[kept] = nodes + np.arange(len(chosen))
        nodes += len(chosen)
        members[kept] += members[absorbed]
        anchors[kept] = np.maximum(anchors[kept], anchors[absorbed])
        # A cluster with no match above the floor can never gain one.
        is_open = np.zeros(leaves, bool)
        is_open[left[means > floor]] = is_open[right[means > floor]] = True
        successor = np.arange(leaves)
        successor[absorbed] = kept
        live = is_open[left] & is_open[right]
        left, right, sums = successor[left[live]], successor[right[live]], sums[live]
    first, second, heights, coverage = np.concatenate([np.zeros((4, 0)), *map(np.array, merges)], axis=1)
    return Tree(leaves, np.column_stack([first, second]).astype(int), heights, coverage)


def mean_weights(edges: Edges, sizes: np.ndarray) -> tuple[Edges, np.ndarray]:
    """For edges between clusters: each pair's height and coverage, were the two to merge."""
    left, right, sums = _between_clusters(
        edges.left, edges.right, edges.weights + 1j, np.full(len(sizes), FREE)
    )
    pairs = np.maximum(_comparable_pairs(sizes, left, right), sums.imag)
    return Edges(left, right, sums.real / pairs), sums.imag / pairs


def linkage_features(heights: np.ndarray, coverage: np.ndarray) -> dict[str, np.ndarray]:
    return {"height": np.sqrt(heights), "log height": np.log(heights), "coverage": coverage}


def _between_clusters(
    left: np.ndarray, right: np.ndarray, sums: np.ndarray, anchors: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    may_meet = (anchors[left] == anchors[right]) | (anchors[left] == FREE) | (anchors[right] == FREE)
    open_edges = may_meet & (left != right)
    ends = np.minimum(left, right)[open_edges], np.maximum(left, right)[open_edges]
    summed = coo_array((sums[open_edges], ends), (len(anchors), len(anchors))).tocsr().tocoo()
    return summed.row, summed.col, summed.data


def _comparable_pairs(members: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    ones, others = members[left], members[right]
    if members.ndim == 2:
        return np.asarray(ones.sum(axis=1) * others.sum(axis=1) - (ones * others).sum(axis=1))
    # An article has only so many neighbours, however large the story that it belongs to.
    return np.asarray(np.minimum(ones * others, NEIGHBOURS * np.minimum(ones, others)))


def _mutual_best(
    left: np.ndarray, right: np.ndarray, means: np.ndarray, size: int, floor: float
) -> np.ndarray:
    above = np.flatnonzero(means > floor)
    left, right = left[above], right[above]
    # Ties are broken in a scattered order, or a thousand copies of one text would take a thousand rounds.
    scattered = (above * 2654435761 % 2**24).astype(np.int64)
    ranks = (means[above] * 2**24).astype(np.int64) * 2**24 + scattered
    best = np.zeros(size, np.int64)
    np.maximum.at(best, left, ranks)
    np.maximum.at(best, right, ranks)
    return np.asarray(above[(best[left] == ranks) & (best[right] == ranks)])
