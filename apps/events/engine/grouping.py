"""Takes a story's reports through the paper's steps, as far as groups of sentences that tell one event."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from apps.events.engine import event_sentences
from apps.events.engine.clustering import agglomerate
from apps.events.engine.content import Concept, incidence, read_content
from apps.events.engine.dating import Dating, date_passages
from apps.events.engine.depth import DEEPEST, reading_depth
from apps.events.engine.event import Anchors, fingerprint
from apps.events.engine.features import features
from apps.events.engine.likeness import Passages
from apps.events.engine.linear import Linear, load, probability
from apps.events.engine.passages import Pairs, find_passages, pair_features
from apps.events.engine.sentences import Report, Sentence, read_sentences
from apps.language.encoder import unit

WINDOW = 250
EVENTS_RECALLED = 100
ORDER_WEIGHT = 0.5


@dataclass(frozen=True)
class Models:
    keep: Linear
    passage: Linear
    event: Linear
    order_weight: float = ORDER_WEIGHT

    @classmethod
    def shipped(cls) -> "Models":
        return cls(load("keep"), load("passage"), load("event"))


class Told(NamedTuple):
    order: int
    sentence: Sentence
    dating: Dating
    """Of its passage."""
    margin: float
    """How surely it tells an event."""
    opens_passage: bool
    centrality: float
    """How like the rest of its event it is."""


class Reading:
    """A story's sentences and what is known of them before any of the timeline's own models is asked."""

    def __init__(self, reports: Sequence[Report], concept: Concept | None, judged: Anchors) -> None:
        depth, in_full = reading_depth(reports), {article for article, _ in judged}
        by_report = [read_sentences(r, DEEPEST if r.id in in_full else depth) for r in reports]
        self.reports = reports
        self.sentences = [sentence for sentences in by_report for sentence in sentences]
        self.judged = [
            position
            for position, sentence in enumerate(self.sentences if judged else ())
            if sentence.report.id in in_full and (sentence.report.id, fingerprint(sentence.text)) in judged
        ]
        self.rows = features(by_report)
        self.content = read_content(self.sentences, concept)
        self.event_margins = event_sentences.event_margins(self.sentences, self.rows, self.content.meanings)
        self.pairs = Pairs.of(self.sentences)
        self.pair_features = pair_features(self.sentences, self.pairs, self.content)

    def likeness(self, model: Linear) -> np.ndarray:
        return probability(model.combine(self.pair_features))

    def keep_rows(self, likeness: np.ndarray) -> np.ndarray:
        return event_sentences.keep_rows(self.rows, self.event_margins, self.pairs, likeness)

    def centralities(self, events: list[list[int]]) -> list[float]:
        members = incidence(events, len(self.sentences))
        centres = members.T @ unit(members @ self.content.meanings)
        return list(np.einsum("ij,ij->i", self.content.meanings, centres).tolist())

    def passages(self, groups: list[list[int]]) -> tuple[Passages, list[Dating]]:
        datings = date_passages([[self.sentences[position] for position in group] for group in groups])
        return Passages(self.sentences, groups, datings, self.content), datings


def group_sentences(reading: Reading, models: Models) -> list[list[Told]]:
    likeness = reading.likeness(models.passage)
    margins = models.keep.margins(reading.keep_rows(likeness), event_sentences.KEEP_NAMES)
    kept = event_sentences.keep(reading.sentences, margins)
    for position in reading.judged:
        kept[position] = True
    groups = find_passages(reading.sentences, kept, likeness)
    if not groups:
        return []
    passages, datings = reading.passages(groups)
    event_of_group = _cluster(passages, models).tolist()
    members: dict[int, list[int]] = defaultdict(list)
    for group, event in zip(groups, event_of_group, strict=True):
        members[event] += group
    centralities, margin_of = reading.centralities(list(members.values())), margins.tolist()
    events: dict[int, list[Told]] = defaultdict(list)
    for group, dating, event in zip(groups, datings, event_of_group, strict=True):
        events[event] += [
            Told(i, reading.sentences[i], dating, margin_of[i], i == group[0], centralities[i]) for i in group
        ]
    return [sorted(told, key=attrgetter("order")) for told in events.values()]


def _cluster(passages: Passages, models: Models) -> np.ndarray:
    """Each passage's event. A window of passages meets a few of those before it, so the cost is linear."""
    events = np.arange(len(passages.reports))
    if passages.reports[0] == passages.reports[-1]:
        return events
    recalled = events[:0]
    for start in range(0, len(events), WINDOW):
        chosen = np.concatenate([recalled, np.arange(start, min(start + WINDOW, len(events)))])
        reports = passages.reports[chosen]
        likeness = probability(models.event.combine(passages.compare(chosen))).astype(np.float32)
        # What one report tells apart was weighed already, with more to go by.
        likeness[reports[:, None] == reports] *= 0.5
        known, clusters = np.unique(events[chosen], return_inverse=True)
        merged = agglomerate(likeness, reports, clusters, models.order_weight)
        renamed, oldest = np.arange(len(events)), np.full(merged.max() + 1, len(events))
        np.minimum.at(oldest, merged, known[clusters])
        renamed[known[clusters]] = oldest[merged]
        events = renamed[events]
        recalled = np.array(sorted(_worth_recalling(chosen.tolist(), events)), int)
    return events


def _worth_recalling(chosen: list[int], events: np.ndarray) -> Iterator[int]:
    """The first and the latest passage of the events told most, and then of those told last."""
    sizes = np.bincount(events)
    members: dict[int, list[int]] = defaultdict(list)
    for passage, event in zip(chosen, events[chosen].tolist(), strict=True):
        members[event].append(passage)
    for event in sorted(members, key=lambda event: (sizes[event], event))[-EVENTS_RECALLED:]:
        yield from {members[event][0], members[event][-1]}
