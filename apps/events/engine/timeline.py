"""A story's timeline: its groups of sentences as events, with their figures, people and places."""

import math
import zlib
from collections.abc import Container, Sequence

from apps.events.engine.content import Concept
from apps.events.engine.cues import Cue
from apps.events.engine.event import Event, Mention
from apps.events.engine.figures import read_figures
from apps.events.engine.grouping import Models, Reading, Told, group_sentences
from apps.events.engine.participants import where, who
from apps.events.engine.sentences import Report

GOOD_LENGTH = 28
"""In terms. A sentence that stands for an event should be neither a fragment nor a paragraph."""
LEANS_ON_OTHERS = (Cue.OPENS_WITH_PRONOUN | Cue.OPENS_AS_SEQUEL | Cue.UNFINISHED).value
READS_ODDLY_ALONE = (Cue.OPENS_WITH_TURN | Cue.BACK_REFERENCE).value


def build_timeline(
    reports: Sequence[Report], concept: Concept | None = None, in_full: Container[int] = ()
) -> list[Event]:
    """Takes reports in order of publication. Those `in_full` are read to the end however many there are."""
    reports = [report for report in reports if report.analysed.spans]
    return events_of(Reading(reports, concept, in_full), Models.shipped()) if reports else []


def events_of(reading: Reading, models: Models) -> list[Event]:
    events = []
    for group in group_sentences(reading, models):
        mentions = [_mention(told) for told in group]
        ranked = sorted(range(len(group)), key=lambda position: -mentions[position].merit)
        sentences = [group[position].sentence for position in ranked]
        events.append(Event(mentions, who(sentences[0]), where(sentences)))
    return events


def _mention(told: Told) -> Mention:
    sentence, (period, basis) = told.sentence, told.dating
    start, end = sentence.span
    return Mention(
        told.order,
        sentence.report.id,
        start,
        end,
        zlib.crc32(sentence.text.encode()),
        sentence.lang,
        period.isoformat() if period else "",
        int(basis),
        round(_merit(told), 2),
        read_figures(sentence.text, sentence.lang, start),
    )


def _merit(told: Told) -> float:
    sentence = told.sentence
    return (
        3 * told.centrality
        + 0.1 * min(told.margin, 4)
        + 1.0 * (sentence.index == 0)
        + 0.6 * told.opens_passage
        + 0.3 * bool(sentence.stated)
        - 1.5 * bool(sentence.cues & LEANS_ON_OTHERS)
        - 0.4 * bool(sentence.cues & READS_ODDLY_ALONE)
        - 0.7 * abs(math.log((len(sentence.terms) + 1) / GOOD_LENGTH))
    )
