"""The units that the index holds: lemmas, Chinese characters and Thai syllables.

A Chinese or Thai word is looked up as a run of units, so it is found wherever the tokeniser put
its cuts. Thai goes by syllables because its letters alone would find รถ (car) in สามารถ (can).
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import blake2b
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from apps.language import get_language
from apps.language.memo import Memo

PAUSE = "，"
"""Stands for Chinese punctuation, so that no word is found across it."""

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
THAI = "ก-๎"
_PARTS = re.compile(rf"(?P<han>[{HAN}])|(?P<thai>[{THAI}]+)|\d+(?:\.\d+)*|[^\d\s.,'’_+#&%\-{HAN}{THAI}]+")
# Chinese is read from the text, since its terms do not show that 其中，国家 holds no 中国.
_CHINESE_PIECES = re.compile(
    rf"[{HAN}]|\d+(?:[.,．]\d+)*|[^\W\d_{HAN}](?:[^\W\d_{HAN}]|[{THAI}])*"
    rf"|(?<=[{HAN}”」》）])[\s，。、；：！？,;:!?]+(?![\s\dA-Za-z])"
)


class Unit(NamedTuple):
    text: str
    start: int
    end: int


def chinese_pieces(text: str) -> list[str]:
    """What stands in for the terms of a Chinese text: characters, other words, and pauses."""
    return list(map(_chinese_terms.__getitem__, _CHINESE_PIECES.findall(text)))


def units_of_terms(terms: Iterable[str]) -> list[str]:
    return list(chain.from_iterable(map(units_of_term.__getitem__, terms)))


def units_of_text(text: str, lang: str) -> list[str]:
    return units_of_terms(chinese_pieces(text) if lang == "zh" else get_language(lang).terms(text))


def placed_units(text: str, lang: str) -> Iterator[Unit]:
    """The same units as `units_of_text`, each with its place in the text."""
    if lang == "zh":
        terms = [(_chinese_terms[found[0]], *found.span()) for found in _CHINESE_PIECES.finditer(text)]
    else:
        terms = [(token.term, token.start, token.end) for token in get_language(lang).tokens(text)]
    for term, start, end in terms:
        units = units_of_term[term]
        if sum(map(len, units)) != end - start:  # respelled, so only the whole word has a known place
            yield from (Unit(unit, start, end) for unit in units)
            continue
        position = start
        for unit in units:
            yield Unit(unit, position, position + len(unit))
            position += len(unit)


def key_of(unit: str) -> int:
    return int.from_bytes(_digest(unit), "little", signed=True)


def _digest(unit: str) -> bytes:
    return blake2b(unit.encode(), digest_size=8).digest()


def _chinese_term(piece: str) -> str:
    return "".join(get_language("zh").terms_of([piece])) or PAUSE


def _split(term: str) -> tuple[str, ...]:
    if not term or (term.isascii() and term.isalpha()):
        return (term,)
    units: list[str] = []
    for part in _PARTS.finditer(term):
        if part["thai"]:
            units += _syllables(part[0])
        else:
            units.append(get_language("zh").fold(part[0]) if part["han"] else part[0])
    return tuple(units)


def _syllables(word: str) -> list[str]:
    from pythainlp.tokenize import nlpo3

    return [part for part in nlpo3.segment(word, _syllable_dictionary()) if part not in ("ฯ", "ๆ")]


@cache
def _syllable_dictionary() -> str:
    from pythainlp.corpus import corpus_path
    from pythainlp.tokenize import nlpo3

    nlpo3.load_dict(str(Path(corpus_path(), "syllables_th.txt")), "syllables")
    return "syllables"


_chinese_terms = Memo(_chinese_term)
units_of_term = Memo(_split)
keys_of_term = Memo(lambda term: b"".join(map(_digest, _split(term))))
"""The keys of a term's units, as they lie in an array."""
