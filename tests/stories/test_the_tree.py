from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage

from apps.stories.engine import tree
from apps.stories.engine.arrays import best_of_each
from apps.stories.engine.identity import NO_STORY, continued
from apps.stories.engine.neighbours import Edges

seeds = pytest.mark.parametrize("seed", range(10))


def complete_graph(random, size):
    left, right = np.array(list(combinations(range(size), 2))).T
    return Edges(left, right, random.uniform(0.05, 1, len(left)))


def grown(edges, size, anchors=None):
    return tree.grow(edges, np.ones(size), np.zeros(size, int) if anchors is None else anchors, floor=0)


@seeds
def test_merging_in_rounds_gives_the_tree_of_average_linkage(seed):
    edges = complete_graph(np.random.default_rng(seed), 20)
    expected = 1 - linkage(1 - edges.weights, "average")[:, 2]
    assert sorted(grown(edges, 20).heights) == pytest.approx(sorted(expected))


@seeds
def test_leaves_of_different_anchors_never_meet(seed):
    random = np.random.default_rng(seed)
    anchors = random.choice([tree.FREE, tree.FREE, 1, 2, 3], 20)
    merged = grown(complete_graph(random, 20), 20, anchors)
    tops = merged.cut(np.ones(len(merged.heights)))[:20]
    assert all(len(set(anchors[tops == top]) - {tree.FREE}) == 1 for top in set(tops))


@seeds
def test_no_cut_gains_more_than_the_one_chosen(seed):
    random = np.random.default_rng(seed)
    merged, gains = grown(complete_graph(random, 8), 8), random.normal(size=7)

    def is_a_cut(kept):
        return all(child < 8 or child - 8 in kept for merge in kept for child in merged.children[merge])

    cuts = (kept for size in range(8) for kept in combinations(range(7), size) if is_a_cut(kept))
    assert gains[merged.cut(gains)[8:] >= 0].sum() == pytest.approx(
        max(gains[list(kept)].sum() for kept in cuts)
    )


@seeds
def test_the_best_of_each_key(seed):
    random = np.random.default_rng(seed)
    keys, scores = random.integers(0, 9, 60), random.uniform(0, 10, 60)
    expected = [score for key in range(9) for score in sorted(scores[keys == key], reverse=True)[:3]]
    assert scores[best_of_each(keys, scores, 3)].tolist() == expected


def test_anchors_and_then_the_largest_overlap_decide_who_keeps_an_address():
    labels, former = np.array([0, 0, 1, 2, 2, 3]), np.array([7, 7, 7, 9, 9, 9])
    assert continued(labels, former, np.array([0, 0, 0, 9])).tolist() == [7, NO_STORY, NO_STORY, 9]
