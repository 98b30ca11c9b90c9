"""Who and where, from the names and places in an event's sentences.

A wrong name costs the reader more than a missing one, so each needs a sign in its sentence.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from apps.events.engine.sentences import Report, Sentence
from apps.language import get_language
from apps.language.places import country_of, gazetteer
from apps.language.vocabulary import vocabulary

MOST = 3
TERMS_AFTER_LOCATIVE = 3
RARE = 7.5

_LOCATIVES = (
    "in near at outside в во на под близ город 在 于 抵达 登陆 访问 赴 位于 来到 前往 首都 "
    "ที่ ใน ณ กรุง นคร เมือง จังหวัด รัฐ"
)
LOCATIVES = frozenset(_LOCATIVES.split())
NATIONALITIES = ("ese", "ian", "ish", "ican")
NO_PLACES = frozenset({"UN", "EU"})
_TITLES = "总统 总理 主席 首相 书记 部长 外长 长官 发言人 省长 市长 大使 国务卿 领导人 秘书长 国王 主任"
CHINESE_TITLES = tuple(_TITLES.split())
NAME_PIECES = 4
SYLLABLE = 3
SPELLING_CHARACTERS = (
    "阿埃艾安奥巴贝本比宾波布茨达德迪蒂多恩尔菲夫福戈格古哈汗赫基吉加金卡科克拉莱兰勒雷里利林龙"
    "卢鲁伦罗洛马曼梅蒙米莫姆穆纳内尼诺帕佩皮普奇齐乔萨塞桑森沙什斯苏索塔泰特滕提图托瓦韦维文沃"
    "乌西希辛雅亚耶伊尤泽扎兹佐王李张刘陈杨黄赵吴周徐孙武"
)
"""Those that spell foreign names, and the commonest surnames."""
GLUED_WORDS = "于将对在与和也还就说称"
"""Words that the tokeniser may have left on the end of a name."""
NO_PERSON = re.compile("^[此这该]|(?:[会部局院党国委团]|中央|祝贺|贺信|代办)$")
THAI_PEOPLE = re.compile(
    "(?:นางสาว|นายกรัฐมนตรี|นายแพทย์|นาย(?!ก|ทหาร|จ้าง|อำเภอ)|นาง(?![ะ-ฺ])|ประธานาธิบดี|พลเอก ?)"
    r"((?:(?!ของ|แห่ง|กล่าว|ระบุ|ได้)[ก-๎]){2,12} [ก-๎-]{2,20}?)(?= ([ก-๎]{2,7}) | |และ|ของ|แห่ง|ได้|กล่าว|ระบุ|$)"
)
ORGANISATIONS = {
    "zh": re.compile(
        r"(?:^|(?<=[日午晚]，))据?((?:(?![在的对与和将向就据受由是])[\u4e00-\u9fff]){2,14}?"
        r"(?:(?<![北南东西中全内])部|局|法院|社|办公室|公署|政府|警方|军方|议会|委员会|公司|使馆))"
        r"(?=\d|今|昨|当天|发|表示|宣布|说|称|方面|负责人|新闻发言人)"
    ),
    "th": re.compile(
        r"^((?:กระทรวง|สำนัก|รัฐบาล|ตำรวจ|กองทัพ|กองกำลัง|กรม|ทางการ|คณะ|บริษัท|ศาล|องค์การ)\S{2,45}?)"
        r"(?= |ได้|ระบุ|กล่าว|ประกาศ|เปิดเผย|รายงาน|กำลัง|จะ|ซึ่ง|ตกลง|เตือน|ควบคุมตัว|จับกุม|สั่ง|สงสัย|เผย|แถลง|ว่า(?!การ))"
    ),
}
_CAPITALISED = re.compile(r"[A-ZА-ЯЁÀ-Þ][\w'’-]*\w(?: (?:al-|bin |van |de )?[A-ZА-ЯЁÀ-Þ][\w'’-]*\w)*")


class StoryPlaces:
    def __init__(self, reports: Sequence[Report]) -> None:
        told = Counter(key for report in reports for key in report.analysed.places)
        in_country = Counter(map(country_of, told))
        # Far-off towns may merely share their name with one of the story's words.
        self._likely = {
            key
            for key, count in told.items()
            if "/" not in key or in_country[country_of(key)] > 1 or 2 * count >= len(reports)
        }
        self._main = [key for key, _ in told.most_common(1)]

    def where(self, sentence: Sentence) -> list[str]:
        """Keys of the places after "in" or the like. Failing that, its towns.

        A country by itself is mostly who acts, so it must be the story's main place and the only one.
        """
        find, terms = partial(gazetteer().find, sentence.lang), sentence.terms
        named = [key for key in find(terms) if key not in NO_PLACES]
        if not named:
            return []
        starts = [position for position, term in enumerate(terms, 1) if term in LOCATIVES]
        located = {key for start in starts for key in find(terms[start : start + TERMS_AFTER_LOCATIVE])}
        likely = [key for key in named if key in self._likely]
        found = [key for key in likely if key in located] or [key for key in likely if "/" in key]
        if not found and named == self._main:
            return named
        told_closer = {country_of(key) for key in found if "/" in key}
        return [key for key in found if key not in told_closer][:MOST]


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
        is_name = (
            is_name
            and not run[0][-1].isdigit()
            and not (len(words) == 1 and words[0].endswith(NATIONALITIES))
        )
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
    yield from _chinese_people(sentence) if sentence.lang == "zh" else _thai_people(sentence)


def _chinese_people(sentence: Sentence) -> Iterator[str]:
    """The tokeniser cuts a foreign name into names and single characters, which are joined again."""
    terms, language = sentence.terms, get_language("zh")
    starts = [position for position, term in enumerate(terms, 1) if term.endswith(CHINESE_TITLES)]
    if not starts:
        return
    names, places = set(sentence.report.analysed.names), gazetteer().keys["zh"]
    folded = language.fold(sentence.text)

    def is_piece(term: str) -> bool:
        if len(term) == 1:
            return term in SPELLING_CHARACTERS
        return term in names and term not in places and not NO_PERSON.search(term)

    for start in starts:
        pieces = list(takewhile(is_piece, terms[start : start + NAME_PIECES]))
        title = terms[start - 1]
        position = end = folded.find(title + "".join(pieces[:1])) + len(title)
        # Terms have lost their punctuation, which may part two names or join the parts of one.
        for piece in pieces if position >= len(title) else ():
            if not folded.startswith((piece, f"·{piece}"), end):
                break
            end = folded.index(piece, end) + len(piece)
        name = sentence.text[position:end].rstrip(GLUED_WORDS)
        if len(name) > 1 and not names.isdisjoint(pieces):
            yield name


def _thai_people(sentence: Sentence) -> Iterator[str]:
    for person, third_word in THAI_PEOPLE.findall(sentence.text):
        pieces = [term for term in sentence.distinct if len(term) > 1 and term in person]
        if any(map(_is_rare_thai, pieces)) and not any(piece in gazetteer().keys["th"] for piece in pieces):
            is_named_on = third_word and all(map(_may_end_name, get_language("th").terms(third_word)))
            yield f"{person} {third_word}" if is_named_on else person


def _may_end_name(term: str) -> bool:
    return _is_rare_thai(term) or (len(term) <= SYLLABLE and get_language("th").is_content(term))


def _is_rare_thai(term: str) -> bool:
    return get_language("th").is_content(term) and vocabulary().rarity("th", term) >= RARE
