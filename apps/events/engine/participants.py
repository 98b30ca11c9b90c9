"""Who and where, from the names and places in an event's sentences."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from apps.events.engine.sentences import Sentence
from apps.language import get_language
from apps.language.places import country_of, gazetteer

MOST = 3
SENTENCES_ASKED = 6
_CAPITALISED = re.compile(r"[A-ZА-ЯЁÀ-Þ][\w'’-]+(?: (?:al-|bin |van |de )?[A-ZА-ЯЁÀ-Þ][\w'’-]+){0,3}")
_THAI_TITLED = re.compile(
    r"(?:นางสาว|นาย(?!ก|ทหาร|จ้าง|อำเภอ|แพทย์)|นาง|ประธานาธิบดี|นายกรัฐมนตรี|พลเอก ?)"
    r"(?P<name>[ก-๎-]{2,14} [ก-๎-]{2,24})"
)
_FOREIGN_IN_CHINESE = re.compile("[·•・]")


def where(sentences: Sequence[Sentence]) -> list[str]:
    """Keys of the places named most, a town in place of its country."""
    counts: Counter[str] = Counter()
    for sentence in sentences[:SENTENCES_ASKED]:
        names = sentence.report.analysed.names if get_language(sentence.lang).spaced else None
        counts.update(gazetteer().find(sentence.lang, sentence.terms, names))
    told_closer = {country_of(key) for key in counts if "/" in key}
    return [key for key, _ in counts.most_common() if key not in told_closer][:MOST]


def who(sentence: Sentence) -> list[str]:
    """The names in the sentence that are no places, as it writes them."""
    language = get_language(sentence.lang)
    places = gazetteer().keys.get(sentence.lang, {})
    names = sentence.distinct.intersection(sentence.report.analysed.names).difference(places)
    if not names:
        return []
    runs = _capitalised(sentence, names) if language.spaced else _joined(sentence, names)
    return list(dict.fromkeys(runs))[:MOST]


def _capitalised(sentence: Sentence, names: set[str]) -> Iterator[str]:
    # Terms are lemmas, which share their start with the written form.
    stems = tuple(name[: max(len(name) - 2, 3)] for name in names)
    for run in _CAPITALISED.finditer(sentence.text):
        is_time = any(time.start < run.end() and run.start() < time.end for time in sentence.times)
        if not is_time and any(word.startswith(stems) for word in run[0].lower().split()):
            yield re.sub("^(?:The|An?) |['’]s$", "", run[0])


def _joined(sentence: Sentence, names: set[str]) -> Iterator[str]:
    """Tokenisers cut foreign names into pieces, so pieces that touch are one name."""
    pieces = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    for run in re.finditer(f"(?:{pieces})(?:[·• -]?(?:{pieces}))*", sentence.text):
        if len(run[0]) > 2:
            yield run[0]
