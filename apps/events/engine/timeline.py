"""A story's timeline: the groups of sentences, each with its date, best sentence, people and places."""

import zlib
from collections.abc import Container, Sequence

from apps.events.engine.content import Concept
from apps.events.engine.dating import Basis
from apps.events.engine.event import Event, Mention
from apps.events.engine.grouping import Models, Reading, Told, group_sentences
from apps.events.engine.sentences import Report


def events_of(reading: Reading, models: Models) -> list[Event]:
    return [Event([Mention(t.sentence.report.id,*t.sentence.span,zlib.crc32(t.sentence.text.encode()),t.sentence.lang,t.dating.period.isoformat() if t.dating.period else "",t.dating.basis,t.margin) for t in group]) for group in group_sentences(reading, models)]
