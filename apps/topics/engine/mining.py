"""The paper's method from end to end: feature words, bridge, credible pairs, cliques, quasi-cliques."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from apps.glossary.engine.dictionary import Vectors
from apps.glossary.engine.glossary import Glossary
from apps.language.analysis import Analysed
from apps.topics.engine.association import MIN_CONFIDENCE, count_cooccurrence, credible_pairs
from apps.topics.engine.bridge import Bridge, Bridged
from apps.topics.engine.cliques import maximal_cliques
from apps.topics.engine.features import feature_words
from apps.topics.engine.quasi_cliques import MIN_CLIQUE_SIMILARITY, QuasiClique, merge_cliques
from apps.topics.engine.sparse_rows import sparse_rows


@dataclass(frozen=True)
class Corpus:
    """Chinese and Thai articles in one vocabulary."""

    articles: dict[int, Bridged]
    bridge: Bridge

    @classmethod
    def of(cls, analysed: dict[int, Analysed], glossary: Glossary, vectors: Vectors) -> "Corpus":
        features = feature_words(list(analysed.values()))
        bridge = Bridge(features, glossary, vectors)
        return cls(dict(zip(analysed, map(bridge.cross, features), strict=True)), bridge)

    def quasi_cliques(
        self,
        article_ids: Sequence[int],
        without: Collection[str] = (),
        min_confidence: float = MIN_CONFIDENCE,
        min_similarity: float = MIN_CLIQUE_SIMILARITY,
    ) -> list[QuasiClique]:
        words = [
            {key: place for key, place in self.articles[pk].prominence.items() if key not in without}
            for pk in article_ids
        ]
        cliques = maximal_cliques(credible_pairs(count_cooccurrence(words), min_confidence))
        similarities = self.bridge.similarities(sorted(frozenset().union(*cliques)))
        return merge_cliques(cliques, similarities, min_similarity)

    def shares(self, article_ids: Sequence[int], topics: Sequence[QuasiClique]) -> sparse.csr_array:
        """For each article and topic, the share of the topic's weighted words that the article has."""
        groups = [topic.groups for topic in topics]
        flat = [group for own in groups for group in own]
        members = [dict.fromkeys(group.words, 1.0) for group in flat]
        present = [dict.fromkeys(self.articles[pk].prominence, 1.0) for pk in article_ids]
        words, _ = sparse_rows([*members, *present])
        has_group = (words[len(flat) :] @ words[: len(flat)].T).sign()
        weights = [group.weight / sum(other.weight for other in own) for own in groups for group in own]
        topic_of_group = np.repeat(np.arange(len(topics)), [len(own) for own in groups])
        shape = (len(flat), len(topics))
        return has_group @ sparse.csr_array((weights, (np.arange(len(flat)), topic_of_group)), shape=shape)
