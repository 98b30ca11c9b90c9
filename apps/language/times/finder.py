"""Reads a sentence's time expressions with its language's grammar."""

import re
from datetime import date
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from apps.language.times.general import general_grammar
from apps.language.times.grammar import Grammar
from apps.language.times.period import Period
from apps.language.times.resolution import Context, absolute, resolve

FLAGS = ("present", "exactly", "same_year")
PLAUSIBLE_YEARS = range(1800, 2200)
SHORT_YEARS_AWAY = range(-15, 6)
"""Two digits after a month are its year only if that lies so near. Otherwise they count something."""
LONGEST_JOINER = 1
_BEFORE_GLOSS = re.compile(r"\s?[(（\[]\s?")


class TimeExpression(NamedTuple):
    start: int
    end: int
    period: Period | None
    """None where it counts from a day that is unknown."""
    is_limit: bool = False
    """A deadline, a starting point or a state ("until Friday", "now"), which does not date its sentence."""
    is_dateline: bool = False
    refers_back: bool = False
    """It counts from the time told before ("the same day")."""


@cache
def grammar_of(lang: str) -> Grammar:
    module = f"apps.language.times.{lang}"
    if re.fullmatch("[a-z]{2}", lang) and find_spec(module):
        grammar: Grammar = import_module(module).GRAMMAR
        return grammar
    return general_grammar(lang)


def find_times(
    sentence: str, lang: str, today: date | None, previous: date | None = None
) -> list[TimeExpression]:
    """`today` is the day of publication on the publisher's clock, `previous` the day that it told last."""
    grammar = grammar_of(lang)
    found: list[TimeExpression] = []
    for match in grammar.matches(sentence):
        start, end = match.span()
        words = {name: word for name, word in match.groupdict().items() if word}
        unit = grammar.units[words.pop("unit").lower()] if "unit" in words else ""
        parts = _numbers(words, grammar, today)
        neighbour = found[-1].period if found else None
        try:
            if today is None:
                period = absolute(parts)
            else:
                tense = partial(grammar.tense, sentence, start, end)
                ends_range = bool(found) and start - found[-1].end <= LONGEST_JOINER
                period = resolve(parts, unit, Context(today, tense, previous, neighbour, ends_range))
        except (ValueError, OverflowError):
            continue
        if period and period.first.year not in PLAUSIBLE_YEARS:
            continue
        if period and "day" in parts and found and _BEFORE_GLOSS.fullmatch(sentence, found[-1].end, start):
            # In "yesterday (3 May)" the writer knows best.
            start = found.pop().start
        is_limit = "present" in parts or grammar.is_limit(sentence, start, end)
        is_dateline = grammar.is_dateline(sentence, end)
        found.append(TimeExpression(start, end, period, is_limit, is_dateline, "same_day" in parts))
        if period and not is_limit:
            previous = period.middle
    return found


def _numbers(words: dict[str, str], grammar: Grammar, today: date | None) -> dict[str, int]:
    year = words.pop("year", "")
    parts = {name: 1 if name in FLAGS else grammar.number(word) for name, word in words.items()}
    digits = "".join(str(grammar.number(digit)) for digit in year)
    if len(digits) == 4:
        parts["year"] = int(digits) - (0 if int(digits) in PLAUSIBLE_YEARS else grammar.era)
    elif digits and today:
        for era in (grammar.era, 0):
            away = (int(digits) - era - today.year + 50) % 100 - 50
            if away in SHORT_YEARS_AWAY:
                parts.setdefault("year", today.year + away)
    return parts
