"""Summaries by coverage: the sentences that say most of what the reports agree on, each thing once.

What is said is measured in pairs of adjacent terms. A pair weighs more the more often the reports use it,
and the earlier they bring its two terms. After the best lead, sentences are taken greedily by the weight
of the pairs that they add for each word that they cost.
"""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, pairwise

from apps.language import get_language
from apps.summaries.engine.cues import cues_for
from apps.summaries.engine.quoting import Quote, Standing, quote
from apps.summaries.engine.reports import Report
from apps.summaries.engine.versions import Sentence

WORDS = 100
OVERRUN = 1.15
SENTENCES_READ = 15
PADDING = 0.6
"""To fill the last words, a sentence must be worth this share of the best one that was too long."""
LEAD_SENTENCES = 2
LEAD_BONUS = 0.25
SENTENCE_COST = 14
"""In terms. Without it, short slogans made of common pairs would crowd out sentences with facts."""
MOST_REPEATED = 0.6
"""A sentence with a larger share of terms already said is a retelling."""

# Rounded from a regression of which pairs people put into their summaries.
EARLINESS_POWER = 0.4
STOP_WORD_FACTOR = 0.6
NEWSROOM_WORD_FACTOR = 0.3
NUMBER_FACTOR = 1.3

Pair = tuple[str, str]
Place = tuple[int, int]
"""Which report, and which of its sentences."""


def summarise(reports: Sequence[Report], words: int = WORDS, known: Sequence[Report] = ()) -> list[Sentence]:
    """Of reports in one language and in time order. What the `known` reports say is left out."""
    selection = _Selection(reports, words, known)
    if not known:
        selection.open()
    selection.fill(Standing.ALONE)
    if not any(report.title for report in reports):
        # Texts without headlines, such as complaints, are seldom edited into whole sentences.
        if selection.spent < words / 3:
            selection.fill(Standing.BROKEN)
    elif not selection.chosen and not known:
        return _headline(reports)
    return selection.in_reading_order()


def _weigh(reports: Sequence[Report], pairs: Mapping[Place, set[Pair]]) -> dict[Pair, float]:
    earliness: dict[str, float] = defaultdict(float)
    for report in reports:
        earliest: dict[str, float] = {}
        for position, terms in reversed(list(enumerate(report.analysed.sentences[:SENTENCES_READ]))):
            earliest.update(dict.fromkeys(terms, 1 / (1 + position)))
        for term, value in chain(earliest.items(), dict.fromkeys(report.analysed.title, 1.0).items()):
            earliness[term] += value
    factors = {
        term: (0.1 + value) ** EARLINESS_POWER * (NUMBER_FACTOR if term[0].isdigit() else 1)
        for term, value in earliness.items()
    }
    lang = reports[0].analysed.lang
    for words, factor in (
        (get_language(lang).stop_words, STOP_WORD_FACTOR),
        (cues_for(lang).newsroom_words, NEWSROOM_WORD_FACTOR),
    ):
        for term in words.intersection(factors):
            factors[term] *= factor
    uses = Counter(chain.from_iterable(pairs.values()))
    return {pair: count * factors[pair[0]] * factors[pair[1]] for pair, count in uses.items()}


class _Selection:
    def __init__(self, reports: Sequence[Report], words: int, known: Sequence[Report]) -> None:
        self.reports, self.words = reports, words
        self.cues = cues_for(reports[0].analysed.lang)
        self.stop_words = get_language(reports[0].analysed.lang).stop_words
        self.terms = {
            (number, position): terms
            for number, report in enumerate(reports)
            for position, terms in enumerate(report.analysed.sentences[:SENTENCES_READ])
            if terms
        }
        self.pairs = {place: set(pairwise(terms)) for place, terms in self.terms.items()}
        self.weights = _weigh(reports, self.pairs)
        self.chosen: dict[Place, Quote] = {}
        self.spent = 0.0
        self.said: set[str] = set()
        known_sentences = [terms for report in known for terms in report.analysed.sentences]
        self.told = list(map(set, known_sentences))
        self.known_terms = set(chain.from_iterable(known_sentences))
        self.weights.update(dict.fromkeys(chain.from_iterable(map(pairwise, known_sentences)), 0.0))

    def _worth(self, place: Place) -> float:
        # An exact sum, since the order of a set differs between processes.
        gain = math.fsum(map(self.weights.__getitem__, self.pairs[place]))
        return gain / (len(self.terms[place]) + SENTENCE_COST) * (1 + LEAD_BONUS / (1 + place[1]))

    def _quote(self, place: Place) -> Quote:
        return quote(self.reports[place[0]].sentence(place[1]), self.cues)

    def open(self) -> None:
        """Starts from the best of the reports' opening sentences, since those introduce the story."""
        leads = {
            place: self._worth(place) / (1 + place[1]) for place in self.terms if place[1] < LEAD_SENTENCES
        }
        for place in sorted(leads, key=lambda place: (-leads[place], place)):
            if (quoted := self._quote(place)).standing == Standing.ALONE:
                self._take(place, quoted)
                return

    def fill(self, least: Standing) -> None:
        """Worth only falls as sentences are chosen, so only the head of the queue is ever valued again."""
        queue = [(-self._worth(place), place) for place in self.terms]
        heapq.heapify(queue)
        waiting: dict[Place, tuple[float, Place]] = {}
        floor = 0.0
        while queue and self.spent < self.words - 3 and -queue[0][0] >= floor:
            entry = former, place = heapq.heappop(queue)
            if (worth := self._worth(place)) < -former:
                heapq.heappush(queue, (-worth, place))
                continue
            if self._repeats(place):
                continue
            quoted, previous = self._quote(place), (place[0], place[1] - 1)
            follows_on = quoted.standing == Standing.DEPENDENT and previous in self.chosen
            if quoted.standing < least and not follows_on:
                if quoted.standing == Standing.DEPENDENT:
                    waiting[previous] = entry
            elif not self.chosen or self.spent + quoted.words <= self.words * OVERRUN:
                self._take(place, quoted)
                if place in waiting:
                    heapq.heappush(queue, waiting.pop(place))
            elif self.spent > self.words * 0.7:
                floor = max(floor, PADDING * worth)

    def _repeats(self, place: Place) -> bool:
        content = set(self.terms[place]) - self.stop_words
        most = MOST_REPEATED * len(content)
        if not content or len(content & self.said) > most:
            return True
        has_new_figure = any(term[0].isdigit() for term in content - self.known_terms)
        return not has_new_figure and any(len(content & terms) > most for terms in self.told)

    def _take(self, place: Place, quoted: Quote) -> None:
        self.chosen[place] = quoted
        self.spent += quoted.words
        self.said.update(self.terms[place])
        self.weights.update(dict.fromkeys(self.pairs[place], 0.0))

    def in_reading_order(self) -> list[Sentence]:
        """Time order, but starting with a report whose lead was chosen, since a lead introduces."""
        if not self.chosen:
            return []
        opening = min(self.chosen, key=lambda place: (place[1], place[0]))[0]
        sentences = []
        for number, position in sorted(self.chosen, key=lambda place: (place[0] != opening, place)):
            report, quoted = self.reports[number], self.chosen[number, position]
            sentences.append(
                Sentence(quoted.text, report.id, report.analysed.spans[position][0] + quoted.skipped)
            )
        return sentences


def _headline(reports: Sequence[Report]) -> list[Sentence]:
    latest = next(report for report in reversed(reports) if report.title)
    return [Sentence(latest.title, latest.id, None)]
