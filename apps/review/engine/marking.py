"""Marks what two sides of a question share, and the facts in which they differ."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass

from apps.language import get_language

Mark = tuple[int, int, str]


@dataclass(frozen=True)
class Marked:
    text: str
    marks: list[Mark]


def mark(text: str, lang: str, shared: Container[str], differing: Container[str]) -> Marked:
    marks: list[Mark] = []
    for token in get_language(lang).tokens(text):
        if token.term not in shared and token.term not in differing:
            continue
        start, style = token.start, "" if token.term in shared else "differs"
        # Neighbours make one mark, so that a phrase reads as one.
        if marks and marks[-1][2] == style and not text[marks[-1][1] : start].strip():
            start = marks.pop()[0]
        marks.append((start, token.end, style))
    return Marked(text, marks)


def contrast(
    own: Iterable[str], facts: Container[str], theirs: Container[str], translations: Mapping[str, str] | None
) -> tuple[set[str], set[str]]:
    """The terms that the other side has too, and the numbers and `facts` that it lacks.

    `translations` is given across languages. A name that has none may well be there in another
    spelling, so it is not said to differ.
    """
    shared, differing = set(), set()
    for term in own:
        if term in theirs or (translations and translations.get(term) in theirs):
            shared.add(term)
        elif term[0].isdigit() or (term in facts and (translations is None or term in translations)):
            differing.add(term)
    return shared, differing
