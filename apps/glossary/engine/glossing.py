"""Saying what a term means in another language, from the best source that knows it."""

from collections.abc import Container, Iterable
from typing import Literal, NamedTuple

from apps.glossary.engine.cedict import english_senses
from apps.glossary.engine.dictionary import Translation, Vectors, translate
from apps.glossary.engine.glossary import Glossary
from apps.glossary.engine.sounds import SAME_NAME, likeness
from apps.language.places import name_of, place_of

MIN_COSINE = 0.72
PIVOT_COSINE = 0.8
SURE_COSINE = 0.9
"""Tokenisers take some everyday words for names; the model is this sure only of words that it knows."""
MIN_NAME_LIKENESS = 0.6

Origin = Literal["glossary", "place", "learned", "dictionary", "vectors"]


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
    unlisted = listed.keys() - glosses.keys()

    def guesses(language: str) -> dict[str, list[Translation]]:
        return {
            term: [
                found
                for found in _fitting(term, translations, term in names)
                if not glossary.rejects(term, found.term)
            ]
            for term, translations in translate(unlisted, source, language, vectors).items()
        }

    direct = guesses(target)
    chinese = guesses("zh") if (source, target) == ("th", "en") else {}
    for term in unlisted:
        near = direct.get(term, [])
        if (source, target) == ("zh", "en") and (senses := english_senses(term)):
            glosses[term] = Gloss(_agreed(senses, near) or senses[0], "dictionary")
        elif guess := _best_guess(near, chinese.get(term, [])):
            glosses[term] = Gloss(guess, "vectors")
    return glosses


def _fitting(term: str, translations: list[Translation], is_name: bool) -> list[Translation]:
    """Vectors take one name for another, also where the tokeniser has not seen that it is one."""
    sounds = {found: likeness(term, found.term) for found in translations}
    if transcriptions := [found for found in translations if sounds[found] >= SAME_NAME]:
        return transcriptions
    if not is_name or translations[0].cosine >= SURE_COSINE:
        return translations
    return [found for found in translations if sounds[found] >= MIN_NAME_LIKENESS]


def _agreed(senses: list[str], near: list[Translation]) -> str | None:
    """The dictionary's sense that the vectors also give."""
    return next((sense for found in near for sense in senses if sense.lower() == found.term), None)


def _best_guess(near: list[Translation], chinese: list[Translation]) -> str | None:
    """English often needs a phrase where Thai has a word, and only the way through Chinese gives one."""
    senses = [
        sense for found in chinese if found.cosine >= PIVOT_COSINE for sense in english_senses(found.term)
    ]
    if agreed := _agreed(senses, near):
        return agreed
    if near and near[0].cosine >= (PIVOT_COSINE if senses else MIN_COSINE):
        return near[0].term
    return senses[0] if senses else None


def _listed(glossary: Glossary, term: str, source: str, target: str) -> Gloss | None:
    texts: dict[bool, list[str]] = {False: [], True: []}
    for meaning in glossary.senses(term):
        texts[meaning.learned] += [word.text for word in meaning.spellings if word.lang == target][:1]
    if texts[False]:
        return Gloss(" / ".join(dict.fromkeys(texts[False])), "glossary")
    if place := place_of(source, term):
        return Gloss(name_of(place, target), "place")
    return Gloss(texts[True][0], "learned") if texts[True] else None
