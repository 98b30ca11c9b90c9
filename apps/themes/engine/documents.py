"""What the concept method reads of an article."""

from dataclasses import dataclass

from apps.language import get_language
from apps.language.analysis import Analysed

OPENING_TERMS = 250
"""Sentences are read until this many terms: a report names its subject early."""


@dataclass(frozen=True, slots=True)
class Document:
    lang: str
    title: list[str]
    sentences: list[list[str]]
    names: list[str]
    abbreviations: list[str]
    actors: list[str]
    """The subjects and objects of its headline."""
    verified: bool = False


def read(
    analysed: Analysed, headline: str, verified: bool = False, parse: bool = True, terms: int = OPENING_TERMS
) -> Document:
    language = get_language(analysed.lang)
    relations = language.relations(headline) if parse and headline else []
    capitals = [] if headline.isupper() else [word for word in headline.split() if word.isupper()]
    return Document(
        lang=analysed.lang,
        title=analysed.title[:OPENING_TERMS],
        sentences=opening(analysed.sentences, terms),
        names=analysed.names,
        abbreviations=language.terms(" ".join(capitals)) if capitals and language.spaced else [],
        actors=[target for _, role, target in relations if role in ("subject", "object")],
        verified=verified,
    )


def opening(sentences: list[list[str]], room: int = OPENING_TERMS) -> list[list[str]]:
    kept = []
    for sentence in sentences:
        if room <= 0:
            break
        kept.append(sentence[:OPENING_TERMS])
        room -= len(sentence)
    return kept
