"""Reads the tolls that a sentence gives: the dead, injured, missing, displaced and arrested."""

import re
from functools import cache
from typing import NamedTuple

from apps.language.numbers import canonical_digits
from apps.language.times import en, ru, th, zh
from apps.language.times.grammar import group


class Figure(NamedTuple):
    kind: str
    value: int
    start: int
    end: int


class Wording(NamedTuple):
    kinds: dict[str, str]
    """A pattern for the word of each kind of figure."""
    before: str
    """What may stand between a number and that word after it."""
    after: str
    """What may stand between that word and a number after it."""
    closing: str
    """What must follow a number that comes after its word."""
    numbers: dict[str, int]
    scales: dict[str, int]


_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
_RU_PEOPLE = r"(?:человека?|жител\w+|пассажир\w+|рабоч\w+|военн\w+|пациент\w+)"
_EN_PEOPLE = (
    r"(?:people|persons?|others?|more|passengers|civilians|soldiers|workers|residents|m[ae]n|wom[ae]n|teens)"
)

WORDINGS = {
    "en": Wording(
        {
            "dead": r"dead|killed|kill(?:s|ing)|died|deaths|fatalities|death toll|bodies",
            "injured": r"injur(?:ed|ing|es)|wound(?:ed|ing|s)|hurt",
            "missing": "missing",
            "displaced": "displaced|evacuated",
            "arrested": "arrested|detained",
        },
        rf"(?: {_EN_PEOPLE}){{0,2}}(?: (?:were|was|are|is|have|has|had|been|still|reported|"
        rf"confirmed|found|shot and))* ",
        r"(?:(?<=toll) (?:from|in)(?: [A-Za-z'’-]+){1,5}?"
        r"(?= (?:has|had|rose|climbed|reached|stands|stood) ))?"
        r"(?: (?:has|had|have|rose|risen|climbed|reached|passed|surpassed|topped"
        r"|stands|stood|is|at|to|of|least|about|"
        r"nearly|over|more than))* ",
        r"(?! ?-| (?:years?|months?|weeks?|days?|hours?|minutes|times|miles|percent|of|[ap]\.?m)\b|%|:\d)",
        {word: n for word, n in en.COUNTS.items() if word != "a"}
        | dict(zip(_TEENS.split(), range(13, 21), strict=True)),
        {" thousand": 1000, " million": 10**6},
    ),
    "ru": Wording(
        {
            "dead": r"погиб(?:л[аио]|ших)?|скончал[аи]?с[ья]|умер(?:л[аио]|ших)?|жертв(?:ами)?|убиты",
            "injured": r"пострадал[аио]?|пострадавших|ранен[оы]?|раненых|получили (?:ранения|травмы)",
            "missing": "пропал[аио]? без вести|пропавшими без вести",
            "displaced": "эвакуирова(?:н[оы]|ли)",
            "arrested": "задержа(?:н[оы]|ли|нных)|арестова(?:н[оы]|ли)",
        },
        rf"(?: {_RU_PEOPLE})?(?: (?:были|было|числятся))? ",
        r"(?:(?<=их) (?:при|в|от|из-за)(?: [а-яёА-ЯЁ-]+){1,5}?"
        r"(?= (?:выросло|возросло|увеличилось|достигло)))?"
        r"(?: (?:не менее|как минимум|более|около|свыше|еще|ещё|стали|до|выросло|возросло|"
        r"увеличилось|достигло))* ",
        rf"(?=[.,;]| и | {_RU_PEOPLE}|$)",
        ru.COUNTS | {"двое": 2, "трое": 3, "четверо": 4, "пятеро": 5, "шестеро": 6, "семеро": 7},
        {" тысяч": 1000, " тысячи": 1000, " тыс.": 1000},
    ),
    "zh": Wording(
        {
            "dead": "死亡|遇难|遇難|丧生|喪生|身亡|罹难|遗体|死(?=[\\d，。、])",
            "injured": "受伤|受傷|[伤傷](?=[\\d，。、]|$)",
            "missing": "失踪|失蹤|失联|失聯|下落不明",
            "displaced": "逃离家园|流离失所|疏散|转移",
            "arrested": "被捕|逮捕|被拘留|抓获",
        },
        r"[多余餘]?(?:人|具|[名位][\u4e00-\u9fff]{0,7}?|民众)?(?:已|不幸|当场|确认|仍|不同程度|被)?",
        "(?:人[数數]|者|群众|人员|了)?(?:[今昨][天日晚]|[上下]午|目前|已经?|上?升至|增至|增加到|达到?|为|超过|至少|约)*",
        "(?=[多余餘]?[人名例])(?!.{1,2}(?:死|受?[伤傷]|失[踪联]|遇难))",
        zh.NUMERALS | {"两": 2, "兩": 2},
        {"万": 10**4, "萬": 10**4, "千": 1000},
    ),
    "th": Wording(
        {
            "dead": "เสียชีวิต|ดับ(?<!ระดับ)(?<!อันดับ)(?<!ลำดับ)",
            "injured": "(?:บาด)?เจ็บ",
            "missing": "สูญหาย",
            "displaced": "อพยพ",
            "arrested": "จับกุม",
        },
        " ?(?:คน|ราย) ?(?:ได้รับ|ถูก|ต้อง|ที่|ยังคง|ยัง)*",
        r"(?:(?<=ผู้เสียชีวิต)(?:เนื่อง)?จาก(?:(?!บาดเจ็บ|สูญหาย)[^\d\s]){1,60})?"
        "(?: ?(?:แล้ว|อีก|รวม|อย่างน้อย|จำนวน|ราว|ประมาณ|มาก|ถึง|กว่า|เพิ่มขึ้น|เพิ่ม|เป็น|ทั้งหมด|ทั้งสิ้น|ไป|อยู่ที่"
        "|ปัจจุบัน|ขณะนี้|ล่าสุด|ผู้ต้องสงสัย|ผู้คน))* {0,2}",
        "(?= ?(?:คน|ราย|ศพ|ชีวิต))",
        th.COUNTS,
        {" หมื่น": 10**4, " แสน": 10**5, " ล้าน": 10**6},
    ),
}
# As in "the fire of 1978 killed 20".
_NO_YEAR = r"(?!(?:(?<=\b[Ii]n )|(?<=\bof ))(?:19|20)\d\d $)"
DIGITS = (
    _NO_YEAR + r"(?<![\d.,:A-Za-z])(?<![A-Za-z]-)"
    r"(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,3}(?:\s\d{3}){1,3}|\d{1,9}(?:[.,]\d\d?)?)(?!\d)"
)
REACH = 70


class FigureReader:
    def __init__(self, lang: str) -> None:
        wording = self._wording = WORDINGS[lang]
        self._decimal_comma = lang == "ru"
        edge = r"\b" if lang in ("en", "ru") else ""
        spelled = group("spelled", wording.numbers, capitals=True)
        number = rf"(?:(?P<digits>{DIGITS})|{edge}{spelled}{edge}){group('scale', wording.scales)}?"
        self._kinds = list(wording.kinds)
        self._word = re.compile(f"{edge}(?:{'|'.join(f'({word})' for word in wording.kinds.values())}){edge}")
        self._number_before = re.compile(f"{number}{wording.before}$")
        self._number_after = re.compile(f"{wording.after}{number}{wording.closing}")

    def read(self, text: str, offset: int) -> tuple[Figure, ...]:
        """Each number belongs to one word: in "12 dead 5 injured" the 5 is not also a toll of the dead."""
        figures, used = [], 0
        text = text[:1].lower()[:1] + text[1:]
        for word in self._word.finditer(text):
            number = self._number_before.search(text, max(word.start() - REACH, used), word.start())
            if number := number or self._number_after.match(text, word.end()):
                assert word.lastindex
                start = number.start("digits" if number["digits"] else "spelled")
                used = max(number.end(name) for name in ("digits", "spelled", "scale"))
                kind = self._kinds[word.lastindex - 1]
                figures.append(Figure(kind, self._value(number), offset + start, offset + used))
        return tuple(figures)

    def _value(self, number: re.Match[str]) -> int:
        if number["digits"]:
            value = float(canonical_digits("".join(number["digits"].split()), self._decimal_comma))
        else:
            value = self._wording.numbers[number["spelled"].lower()]
        return round(value * self._wording.scales.get(number["scale"], 1))


_reader = cache(FigureReader)


def read_figures(text: str, lang: str, offset: int = 0) -> tuple[Figure, ...]:
    return _reader(lang).read(text, offset) if lang in WORDINGS else ()
