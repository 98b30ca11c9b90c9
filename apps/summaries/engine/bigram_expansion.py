"""From keywords to a phrase: section 4.2 of Wu, Cao, Fan and Huang's event summarisation by bigram expansion.

From the paper: a bigram model kept as counts, so that it learns text by text; keywords ordered by how often
each comes before the other; each grown to at most three words, by feature words only and while the
probability passes a threshold; overlaps merged.
Departures: the model learns from the event's own texts, since tomorrow's names are in no earlier corpus.
The quicksort's pivot is the first keyword instead of a random one, so that a result can be repeated.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, pairwise

LONGEST_EXPANSION = 3
THRESHOLD = 0.4


class BigramModel:
    def __init__(self) -> None:
        self.words: Counter[str] = Counter()
        self.pairs: Counter[tuple[str, str]] = Counter()

    def learn(self, sentences: Sequence[Sequence[str]]) -> None:
        self.words.update(chain.from_iterable(sentences))
        self.pairs.update(chain.from_iterable(map(pairwise, sentences)))

    def after(self, word: str, following: str) -> float:
        """The chance that `following` comes next. One is added below, so that one sighting proves little."""
        return self.pairs[word, following] / (self.words[word] + 1)

    def before(self, word: str, preceding: str) -> float:
        return self.pairs[preceding, word] / (self.words[word] + 1)

    def cohesion(self, first: str, second: str) -> float:
        """How much either word needs the other."""
        return max(self.after(first, second), self.before(second, first))


def ordered(keywords: Sequence[str], sentences: Iterable[Sequence[str]]) -> list[str]:
    """In the order that the texts mostly use. A tie keeps the order given."""
    precedes: Counter[tuple[str, str]] = Counter()
    for sentence in sentences:
        present = [term for term in dict.fromkeys(sentence) if term in keywords]
        precedes.update((term, later) for place, term in enumerate(present) for later in present[place + 1 :])

    def quicksort(terms: Sequence[str]) -> list[str]:
        if not terms:
            return []
        pivot, *others = terms
        earlier = [term for term in others if precedes[term, pivot] > precedes[pivot, term]]
        return [*quicksort(earlier), pivot, *quicksort([term for term in others if term not in earlier])]

    return quicksort(keywords)


def expanded(
    keyword: str, model: BigramModel, feature_words: Collection[str], threshold: float = THRESHOLD
) -> list[str]:
    words = [keyword]
    while len(words) < LONGEST_EXPANSION:
        unused = [word for word in feature_words if word not in words]
        options = chain(
            ((model.after(words[-1], word), [*words, word]) for word in unused),
            ((model.before(words[0], word), [word, *words]) for word in unused),
        )
        probability, grown = max(options, default=(0.0, words))
        if probability <= threshold:
            break
        words = grown
    return words


def merged(fragments: Iterable[list[str]]) -> list[list[str]]:
    """Joins a fragment to one whose end it repeats, or whose start it leads into, and says no word twice."""
    result: list[list[str]] = []
    for fragment in fragments:
        for place, earlier in enumerate(result):
            if joined := _overlapping(earlier, fragment) or _overlapping(fragment, earlier):
                result[place] = joined
                break
        else:
            result.append(fragment)
    said: set[str] = set()
    distinct = []
    for fragment in result:
        if said.isdisjoint(fragment):
            distinct.append(fragment)
            said.update(fragment)
    return distinct


def _overlapping(first: list[str], second: list[str]) -> list[str] | None:
    if second[0] not in first:
        return None
    shared = first[first.index(second[0]) :]
    size = min(len(shared), len(second))
    rest = second[size:]
    return first + rest if shared[:size] == second[:size] and set(first).isdisjoint(rest) else None
