"""Gives each passage a date: its own, that of the text around it, or its report's."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from apps.events.engine.cues import Cue
from apps.events.engine.event import Basis
from apps.events.engine.sentences import Sentence
from apps.language.times import Period

NEWS_DAYS = 3
"""Only a day this close to publication is the news that undated sentences go on telling."""


class Dating(NamedTuple):
    period: Period | None
    basis: Basis


def date_passages(passages: Sequence[Sequence[Sentence]]) -> list[Dating]:
    datings = []
    for report, grouped in groupby(passages, key=lambda passage: passage[0].report):
        own = list(grouped)
        stated = [_stated(passage) for passage in own]
        news = [
            (passage[0].index, period)
            for passage, period in zip(own, stated, strict=True)
            if period
            and period.days == 1
            and report.day
            and 0 <= (report.day - period.first).days <= NEWS_DAYS
        ]
        for passage, period in zip(own, stated, strict=True):
            if period:
                datings.append(Dating(period, Basis.STATED))
            elif news:
                earlier = [day for index, day in news if index < passage[0].index]
                datings.append(Dating(earlier[-1] if earlier else news[0][1], Basis.CONTEXT))
            elif report.day:
                datings.append(Dating(Period.on(report.day), Basis.REPORT))
            else:
                datings.append(Dating(None, Basis.NONE))
    return datings


def _stated(passage: Sequence[Sentence]) -> Period | None:
    """Its latest day that has come. Any other time dates it only from its first sentence."""
    today, days = passage[0].report.day, []
    for sentence in passage:
        if (period := sentence.period) and period.days == 1:
            age = (today - period.first).days if today else 0
            is_spoken_of = age > NEWS_DAYS and sentence is not passage[0] and sentence.cues & Cue.SPEECH
            if age >= 0 and not is_spoken_of:
                days.append(period)
    return max(days, default=passage[0].period)
