"""Merging maximal cliques into quasi-cliques (section 2.3 of the paper).

Two cliques are as similar as the words they share, a pair of similar words counting half, over the
size of the smaller. On a merge the weights of equal words add up, similar words form a group, and a
word is compared with a group by its mean similarity to the group's words.

Departures: words lighter than 1.5 are dropped once at the end, since dropping them at each merge
makes the result hang on the order of the list; a clique joins its most similar partner rather than
the first that will do; and in place of equal parts of speech, names are similar to nothing, because
their vectors put Trump beside Bush.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from apps.topics.engine.cliques import Clique

MIN_CLIQUE_SIMILARITY = 0.5
MIN_WORD_SIMILARITY = 0.5
SIMILAR_WORD_WEIGHT = 0.5
MIN_GROUP_WEIGHT = 1.5

Similarities = Mapping[str, Mapping[str, float]]
"""For each word, its similarity to those words that are at all like it."""


@dataclass(eq=False)
class WordGroup:
    words: list[str]
    weight: float = 1.0


@dataclass(eq=False)
class QuasiClique:
    cliques: list[Clique] = field(default_factory=list)
    group_of: dict[str, WordGroup] = field(default_factory=dict)

    @property
    def groups(self) -> list[WordGroup]:
        """Heaviest first. After a merge, without the words that only one clique had."""
        groups = sorted(dict.fromkeys(self.group_of.values()), key=lambda group: -group.weight)
        return [group for group in groups if group.weight >= MIN_GROUP_WEIGHT] or groups

    def similarity(self, clique: Clique, similarities: Similarities) -> float:
        shared = sum(
            1.0 if word in self.group_of else SIMILAR_WORD_WEIGHT
            for word in clique
            if word in self.group_of or self._group_like(word, similarities)
        )
        return shared / min(len(clique), len(self.group_of))

    def add(self, clique: Clique, similarities: Similarities) -> None:
        alike = {word: self._group_like(word, similarities) for word in clique - self.group_of.keys()}
        for word in sorted(clique):
            if word in self.group_of:
                self.group_of[word].weight += 1
            elif group := alike[word]:
                group.words.append(word)
                group.weight += SIMILAR_WORD_WEIGHT
                self.group_of[word] = group
            else:
                self.group_of[word] = WordGroup([word])
        self.cliques.append(clique)

    def _group_like(self, word: str, similarities: Similarities) -> WordGroup | None:
        near = similarities.get(word, {})
        best, highest = None, MIN_WORD_SIMILARITY
        for other in near:
            if group := self.group_of.get(other):
                mean = sum(near.get(member, 0.0) for member in group.words) / len(group.words)
                if mean > highest:
                    best, highest = group, mean
        return best


def merge_cliques(
    cliques: Iterable[Clique], similarities: Similarities, min_similarity: float = MIN_CLIQUE_SIMILARITY
) -> list[QuasiClique]:
    """Takes the cliques in order. A lower `min_similarity` gives coarser topics."""
    merged: list[QuasiClique] = []
    holders: dict[str, set[int]] = defaultdict(set)
    for clique in cliques:
        candidates = sorted({index for word in clique for index in holders[word]})
        scores = {index: merged[index].similarity(clique, similarities) for index in candidates}
        best = max(scores, key=scores.__getitem__, default=None)
        if best is None or scores[best] < min_similarity:
            best = len(merged)
            merged.append(QuasiClique())
        merged[best].add(clique, similarities)
        for word in clique:
            holders[word].add(best)
    return merged
