"""Saying what a term means in another language, from the best source that knows it."""

from collections.abc import Container, Iterable
from typing import Literal, NamedTuple

from apps.glossary.engine.dictionary import Vectors, translate
from apps.glossary.engine.glossary import Glossary
from apps.glossary.engine.sounds import likeness
from apps.language.places import name_of, place_of

SURE_COSINE = 0.9
"""Tokenisers take some everyday words for names; the model is this sure only of words that it knows."""
MIN_NAME_LIKENESS = 0.6

Origin = Literal["glossary", "place", "learned", "vectors"]


class Gloss(NamedTuple):
    text: str
    origin: Origin

    @property
    def is_guess(self) -> bool:
        return self.origin == "vectors"


def gloss_terms(
    glossary: Glossary,
    terms: Iterable[str],
    source: str,
    target: str,
    names: Container[str] = (),
    vectors: Vectors | None = None,
) -> dict[str, Gloss]:
    if source == target:
        return {}
    listed = {term: _listed(glossary, term, source, target) for term in terms}
    glosses = {term: gloss for term, gloss in listed.items() if gloss}
    for term, translations in translate(listed.keys() - glosses.keys(), source, target, vectors).items():
        for other, cosine in translations:
            fits = term not in names or cosine >= SURE_COSINE or likeness(term, other) >= MIN_NAME_LIKENESS
            if fits and not glossary.rejects(term, other):
                glosses[term] = Gloss(other, "vectors")
                break
    return glosses


def _listed(glossary: Glossary, term: str, source: str, target: str) -> Gloss | None:
    texts: dict[bool, list[str]] = {False: [], True: []}
    for meaning in glossary.senses(term):
        texts[meaning.learned] += [word.text for word in meaning.spellings if word.lang == target][:1]
    if texts[False]:
        return Gloss(" / ".join(dict.fromkeys(texts[False])), "glossary")
    if place := place_of(source, term):
        return Gloss(name_of(place, target), "place")
    return Gloss(texts[True][0], "learned") if texts[True] else None
