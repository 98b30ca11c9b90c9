"""Sentence boundaries for scripts that mark them with punctuation."""

import re
from collections.abc import Iterable
from itertools import pairwise

Span = tuple[int, int]

LONGEST_SENTENCE = 1000
_BOUNDARY = re.compile(r"""[\n.!?…。！？।؟](?:(?<=\n)|[.!?…。！？]*["'”’»)）」』]*)""")
_NEXT_START = re.compile(r"""\s+[—–-]?\s?["'`“‘«(]{0,2}(\w)""")


def split(text: str, abbreviations: frozenset[str]) -> list[Span]:
    cuts = [found.end() for found in _BOUNDARY.finditer(text) if _ends_sentence(text, found, abbreviations)]
    return between(text, cuts)


def _ends_sentence(text: str, mark: re.Match[str], abbreviations: frozenset[str]) -> bool:
    if mark[0][0] in "\n。！？":
        return True
    following = _NEXT_START.match(text, mark.end())
    if not following or following[1].islower():
        return False
    if mark[0] != ".":
        return True
    word = text[max(mark.start() - 12, 0) : mark.start()].rpartition(" ")[2].lstrip('("“«').lower()
    is_initial = word.rpartition(".")[2].isalpha() and len(word.rpartition(".")[2]) == 1
    return not is_initial and word not in abbreviations


def between(text: str, cuts: Iterable[int]) -> list[Span]:
    """The pieces between the cuts, without the space around them and none longer than the limit."""
    spans = []
    for cut, end in pairwise([0, *cuts, len(text)]):
        start = cut
        while start < end:
            stop = end
            if end - start > LONGEST_SENTENCE:
                limit = start + LONGEST_SENTENCE
                stop = max(text.rfind(mark, start + 1, limit) for mark in " ，；") + 1 or limit
            piece = text[start:stop]
            if stripped := piece.strip():
                first = start + piece.index(stripped[0])
                spans.append((first, first + len(stripped)))
            start = stop
    return spans
