"""The paper's Markov model of the order in which reports tell events.

The paper trains it on labelled sequences, and scores every possible merge by the probability of the
sequences that result. There are no labels here, so the transitions are counted from the current
clusters in the story's own reports. And a merge keeps the sequences probable just when both clusters
are reached from the same states and lead to the same states, so that overlap is the score, which
two matrix products give for all pairs at once.
"""

import numpy as np


def transitions(clusters: np.ndarray, reports: np.ndarray) -> np.ndarray:
    """Counts from row to column, given passages in reading order. The last state is "outside a report"."""
    outside = int(clusters.max()) + 1
    continues = reports[1:] == reports[:-1]
    sources = np.concatenate([[outside], np.where(continues, clusters[:-1], outside)])
    closing = clusters[np.append(~continues, True)]
    counts = np.zeros((outside + 1, outside + 1), np.float32)
    np.add.at(counts, (sources, clusters), 1)
    np.add.at(counts, (closing, outside), 1)
    return counts


def order_similarity(clusters: np.ndarray, reports: np.ndarray) -> np.ndarray:
    """For each pair of clusters, the chance that they come from one state and go on to one, from 0 to 1."""
    counts = transitions(clusters, reports)
    following = counts[:-1] / counts[:-1].sum(axis=1, keepdims=True)
    preceding = counts.T[:-1] / counts.T[:-1].sum(axis=1, keepdims=True)
    # Every report ends somewhere, so ending alike says nothing.
    following[:, -1] = 0
    return np.asarray(following @ following.T + preceding @ preceding.T) / 2
