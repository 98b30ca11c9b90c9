"""Who and where, from the names and places in an event's sentences.

A wrong name costs the reader more than a missing one, so each needs a sign in its sentence.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import partial

from apps.events.engine.sentences import Report, Sentence
from apps.language import get_language
from apps.language.places import country_of, gazetteer
from apps.language.vocabulary import vocabulary

MOST = 3
TERMS_AFTER_LOCATIVE = 3
RARE = 7.5

_LOCATIVES = (
    "in near at outside в во на под близ город 在 于 抵达 位于 来到 前往 首都 ที่ ใน ณ กรุง นคร เมือง จังหวัด รัฐ"
)
LOCATIVES = frozenset(_LOCATIVES.split())
NATIONALITIES = ("ese", "ian", "ish", "ican")
NO_PLACES = frozenset({"UN", "EU"})
PEOPLE = {
    "zh": re.compile(
        "(?:总统|总理|主席|首相|书记|部长|外长|长官|发言人|省长|市长|大使|国务卿|领导人|秘书长|国王)"
        r"(?![的在与同和此将会等们府关于])([\u4e00-\u9fff·]{2,9}?)"
        r"(?=[\d，。、（的在与同和及等将对就向应赴率致说称也还已今昨当日近]"
        "|表示|指出|宣布|会[见谈]|出席|主持|签署|举行|发表)"
    ),
    "th": re.compile(
        "(?:นางสาว|นายกรัฐมนตรี|นาย(?!ก|ทหาร|จ้าง|อำเภอ|แพทย์)|นาง|ประธานาธิบดี|พลเอก ?)"
        r"((?:(?!ของ|แห่ง|กล่าว|ระบุ|ได้)[ก-๎]){2,12} [ก-๎-]{2,20}?)(?= |ของ|แห่ง|ได้|กล่าว|ระบุ|$)"
    ),
}
ORGANISATIONS = {
    "zh": re.compile(
        r"(?:^|(?<=[日午晚]，))据?((?:(?![在的对与和将向就据受由是])[\u4e00-\u9fff]){2,14}?"
        r"(?:(?<![北南东西中全内])部|局|法院|社|办公室|公署|政府|警方|军方|议会|委员会|公司|使馆))"
        r"(?=\d|今|昨|当天|发|表示|宣布|说|称|方面|负责人|新闻发言人)"
    ),
    "th": re.compile(
        r"^((?:กระทรวง|สำนัก|รัฐบาล|ตำรวจ|กองทัพ|กองกำลัง|กรม|ทางการ|คณะ|บริษัท|ศาล|องค์การ)\S{2,45}?)"
        r"(?= |ได้|ระบุ|กล่าว|ประกาศ|เปิดเผย|รายงาน|กำลัง|จะ|ซึ่ง|ตกลง|เตือน|ควบคุมตัว|จับกุม|สั่ง)"
    ),
}
_CAPITALISED = re.compile(r"[A-ZА-ЯЁÀ-Þ][\w'’-]*\w(?: (?:al-|bin |van |de )?[A-ZА-ЯЁÀ-Þ][\w'’-]*\w)*")


def likely_places(reports: Sequence[Report]) -> set[str]:
    """The story's places, without the far-off towns that merely share their name with one of its words."""
    told = Counter(key for report in reports for key in report.analysed.places)
    in_country = Counter(map(country_of, told))
    return {
        key
        for key, count in told.items()
        if "/" not in key or in_country[country_of(key)] > 1 or 2 * count >= len(reports)
    } - NO_PLACES


def where(sentence: Sentence, likely: Set[str]) -> list[str]:
    """Keys of the places after "in" or the like. Failing that its towns, or its only country."""
    find, terms = partial(gazetteer().find, sentence.lang), sentence.terms
    named = [key for key in find(terms) if key in likely]
    if len(named) > 1:
        starts = [position for position, term in enumerate(terms, 1) if term in LOCATIVES]
        located = {key for start in starts for key in find(terms[start : start + TERMS_AFTER_LOCATIVE])}
        named = [key for key in named if key in located] or [key for key in named if "/" in key]
    told_closer = {country_of(key) for key in named if "/" in key}
    return [key for key in named if key not in told_closer][:MOST]


def who(sentence: Sentence) -> list[str]:
    """People and organisations, as the sentence writes them."""
    names = _capitalised(sentence) if get_language(sentence.lang).spaced else _introduced(sentence)
    return list(dict.fromkeys(names))[:MOST]


def _capitalised(sentence: Sentence) -> Iterator[str]:
    places = gazetteer().keys.get(sentence.lang, {})
    names = sentence.distinct.intersection(sentence.report.analysed.names)
    # Terms are lemmas, which share their start with the written form.
    stems = tuple(name[: max(len(name) - 2, 3)] for name in names if name not in places)
    for run in _CAPITALISED.finditer(sentence.text) if stems else ():
        word_before = sentence.text[: run.start()].rstrip().rpartition(" ")[2].lower()
        is_time = any(time.start < run.end() and run.start() < time.end for time in sentence.times)
        words = run[0].split()
        if not run.start() and not words[0].lower().startswith(stems):
            del words[0]
        is_name = any(word.lower().startswith(stems) for word in words)
        is_name = is_name and not (len(words) == 1 and words[0].endswith(NATIONALITIES))
        # The first word of a quoted name would be only a piece of it.
        is_cut = sentence.text[: run.start()].endswith("«") and not sentence.text.startswith("»", run.end())
        if (
            is_name
            and not is_cut
            and not is_time
            and word_before not in LOCATIVES
            and " ".join(words).lower() not in places
        ):
            yield re.sub("['’]s$", "", " ".join(words[-4:]))


def _introduced(sentence: Sentence) -> Iterator[str]:
    """Without capitals: a body that opens the sentence, and the name after a title."""
    if sentence.lang not in ORGANISATIONS:
        return
    if body := ORGANISATIONS[sentence.lang].search(sentence.text):
        yield body[1]
    places = gazetteer().keys[sentence.lang]
    for person in PEOPLE[sentence.lang].findall(sentence.text):
        pieces = [term for term in sentence.distinct if len(term) > 1 and term in person]
        rarities = [vocabulary().rarity(sentence.lang, piece) for piece in pieces]
        if max(rarities, default=0) >= RARE and not any(piece in places for piece in pieces):
            yield person
