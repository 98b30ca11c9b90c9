"""Words that show what a sentence does. Their kinds are the same in every language, so what a
model learns about a kind in one language holds in the others.
"""

import re
from collections.abc import Set
from enum import IntFlag, auto
from functools import cache

from apps.language import get_language


class Cue(IntFlag):
    SPEECH = auto()
    HAPPENING = auto()
    COMPLETED = auto()
    PROSPECT = auto()
    """A plan, a guess or a condition."""
    STATE = auto()
    COMMENT = auto()
    BACK_REFERENCE = auto()
    EARLIER = auto()
    OPENS_WITH_PRONOUN = auto()
    OPENS_WITH_TURN = auto()
    OPENS_AS_SEQUEL = auto()
    UNFINISHED = auto()
    """It lacks a closing mark, as headings and captions do."""


ACTS = (Cue.SPEECH | Cue.HAPPENING).value
_SPEECH, _COMPLETED, _UNFINISHED = Cue.SPEECH.value, Cue.COMPLETED.value, Cue.UNFINISHED.value

TERMS = {
    "en": {
        Cue.SPEECH: "say tell announce add warn urge deny claim confirm declare accuse tweet insist",
        Cue.HAPPENING: "kill die injure wound arrest detain charge sentence attack strike shoot "
        "crash explode "
        "collapse rescue evacuate vote approve reject sign meet agree resign launch seize win arrive order",
        Cue.PROSPECT: "will would could may might should if expect likely plan",
        Cue.STATE: "now currently remain still often usually always",
        Cue.COMMENT: "analyst expert critic observer believe think seem",
        Cue.BACK_REFERENCE: "also add his her their",
        Cue.EARLIER: "earlier previously former ago since",
    },
    "ru": {
        Cue.SPEECH: "сообщить заявить сказать рассказать отметить добавить подчеркнуть объявить призвать "
        "подтвердить опровергнуть предупредить обвинить",
        Cue.HAPPENING: "погибнуть умереть скончаться пострадать ранить задержать арестовать "
        "приговорить произойти "
        "взорваться разбиться эвакуировать проголосовать одобрить отклонить подписать встретиться начаться "
        "состояться выиграть прибыть назначить принять",
        Cue.PROSPECT: "мочь если бы возможно планировать планироваться ожидаться должный",
        Cue.STATE: "сейчас являться оставаться находиться обычно всегда пока",
        Cue.COMMENT: "эксперт аналитик политолог мнение считать полагать",
        Cue.BACK_REFERENCE: "также добавить этот тот данный",
        Cue.EARLIER: "ранее напомнить назад прежде",
    },
    "zh": {
        Cue.SPEECH: "表示 说 称 宣布 指出 强调 呼吁 警告 否认 证实 宣称 声明 回应 谴责 发表声明 "
        "敦促 重申 透露 介绍",
        Cue.HAPPENING: "发生 死亡 遇难 丧生 受伤 逮捕 拘留 起诉 判处 袭击 爆炸 起火 坠毁 救出 撤离 "
        "投票 通过 否决 签署 "
        "举行 会见 会晤 达成 辞职 发动 发起 开始 抵达 决定 启动 发布",
        Cue.COMPLETED: "了 已 已经",
        Cue.PROSPECT: "将 可能 如果 或 预计 计划 有望 若 将会 将要",
        Cue.STATE: "目前 现在 是 位于 一直 仍 仍然 正在 长期以来 属于 现年",
        Cue.COMMENT: "分析 专家 意味着 认为 舆论 观察家 评论",
        Cue.BACK_REFERENCE: "还 该 这 此次 这次 这一 上述 其中 此举",
        Cue.EARLIER: "此前 曾 先前 早前 以来 曾经",
    },
    "th": {
        Cue.SPEECH: "กล่าว ระบุ ประกาศ เปิดเผย เผย แถลง เรียกร้อง เตือน ปฏิเสธ ยืนยัน ย้ำ เน้นย้ำ เสริม กล่าวถึง "
        "กล่าวว่า ทราบ ชี้ กล่าวหา อ้าง ชี้แจง",
        Cue.HAPPENING: "เกิดเหตุ เกิดขึ้น เสียชีวิต บาดเจ็บ จับกุม ตัดสิน โจมตี ระเบิด อพยพ ลงมติ อนุมัติ ลงนาม ประชุม หารือ "
        "พบ เห็นพ้อง ตกลง ลาออก เริ่ม เข้าร่วม ลงพื้นที่",
        Cue.COMPLETED: "ได้ แล้ว เมื่อ",
        Cue.PROSPECT: "จะ อาจ อาจจะ ถ้า หาก คาด คาดว่า มีกำหนด เตรียม",
        Cue.STATE: "ขณะนี้ ปัจจุบัน กำลัง ยังคง อยู่ คือ",
        Cue.COMMENT: "นักวิเคราะห์ ผู้เชี่ยวชาญ มอง เชื่อ วิพากษ์วิจารณ์ กังวล ถือว่า เห็นว่า",
        Cue.BACK_REFERENCE: "ดังกล่าว ข้างต้น ยัง นี้ ครั้งนี้ ทั้งสอง",
        Cue.EARLIER: "ก่อนหน้านี้ ก่อนหน้า เคย ที่ผ่านมา ตั้งแต่ นับตั้งแต่",
    },
}

OPENINGS = {
    "en": {
        Cue.OPENS_WITH_PRONOUN: r"(?:He|She|They|It|His|Her|Their|This|That|These|We|I)\b|[\"“]",
        Cue.OPENS_WITH_TURN: r"(?:But|However|Meanwhile|Separately|Elsewhere|In response|Still|Yet|Also)\b",
        Cue.OPENS_AS_SEQUEL: r"(?:Then|Later|Afterwards?|After)\b",
    },
    "ru": {
        Cue.OPENS_WITH_PRONOUN: r"(?:Он[аи]?|Его|Е[её]|Их|Это|Об этом|По (?:его|е[её]|их))\b|[\"«—]",
        Cue.OPENS_WITH_TURN: r"(?:Но|Однако|Между тем|Кроме того|В свою очередь|Тем временем|В "
        r"ответ|При этом)\b",
        Cue.OPENS_AS_SEQUEL: r"(?:Затем|Позже|Позднее|После|Потом)\b",
    },
    "zh": {
        Cue.OPENS_WITH_PRONOUN: "[他她它这這该該其“]|此[举次]|双方|声明|报道[说称]|因此",
        Cue.OPENS_WITH_TURN: "不过|不過|但|然而|此外|另|对此|對此|与此同时|同时|而|针对|同一天|同样",
        Cue.OPENS_AS_SEQUEL: "随后|隨後|之后|此后|事后",
    },
    "th": {
        Cue.OPENS_WITH_PRONOUN: "เขา|เธอ|พวกเขา|นี่|โดย|รายงาน|แถลงการณ์|ผู้นำทั้ง|ทั้งสอง",
        Cue.OPENS_WITH_TURN: "แต่|ทว่า|อย่างไรก็|ทั้งนี้|ด้าน|ส่วน|ขณะเดียวกัน|ขณะที่|นอกจากนี้",
        Cue.OPENS_AS_SEQUEL: "จากนั้น|หลังจาก|ต่อมา",
    },
}

# A time after the first pattern, or before the second, dates an aside: "after Friday's fire, ...".
ASIDES = {
    "en": (r"\b(?:[Aa]fter|following|who|which|when|where)\b[^,]*$", "(?!)"),
    "ru": (
        r"(?:\b[Пп]осле |, котор|, \w+(?:вш|нн)(?:ий|ая|ее|его|ей|ие|их|ый|ого|ой|ые|ых)\b)[^,]*$",
        "(?!)",
    ),
    "zh": ("(?!)", "[^，。]{0,60}[后後]，|[\u4e00-\u9fff]{2,4}的"),
    "th": (r"(?:หลัง|ซึ่ง|แม้|(?<=.)(?<!เกิด)(?<!ก่อ)เหตุ)\S*(?: \S+){0,2} ?$", "(?!)"),
}

# Terms are lemmas, so the past tense has to be read from the text itself.
PAST_ENDINGS = {"en": r"ed\b|said|told", "ru": r"л(?<=[аеиыяу]л)(?:[аои]|ся|[аои]сь)?\b"}
UNPUNCTUATED = frozenset({"th", "lo", "km", "my"})
CLOSING_MARKS = tuple(".!?。！？…\"”»'’)）」।؟")
CLAUSE_CHARACTERS = 120
SPEAKER_TERMS = 14
OPENING_TERMS = 4


class CueReader:
    def __init__(self, lang: str) -> None:
        language = get_language(lang)
        self._cue_of_term: dict[str, int] = {}
        for cue, words in TERMS.get(lang, {}).items():
            for word in words.split():
                self._cue_of_term[word] = self._cue_of_term.get(word, 0) | cue.value
        self._terms = frozenset(self._cue_of_term)
        self._speech = frozenset(TERMS.get(lang, {}).get(Cue.SPEECH, "").split())
        self._no_subjects = language.stop_words | self._terms
        self._aside_before, self._aside_after = map(re.compile, ASIDES.get(lang, ("(?!)", "(?!)")))
        self._is_punctuated = lang not in UNPUNCTUATED
        openings = OPENINGS.get(lang, {})
        self._opening_cues = [0, *(cue.value for cue in openings)]
        self._opening = re.compile("|".join(f"({pattern})" for pattern in openings.values()))
        self._past = re.compile(PAST_ENDINGS.get(lang, "(?!)"))

    def read(self, text: str, terms: Set[str]) -> int:
        """The sentence's cues as a plain number, which is far quicker to combine than flags."""
        opening = self._opening.match(text)
        cues = self._opening_cues[opening.lastindex or 0] if opening else 0
        for term in self._terms & terms:
            cues |= self._cue_of_term[term]
        if self._past.search(text):
            cues |= _COMPLETED
        if self._is_punctuated and not text.endswith(CLOSING_MARKS):
            cues |= _UNFINISHED
        return cues

    def is_aside(self, text: str, start: int, end: int) -> bool:
        before = self._aside_before.search(text, max(start - CLAUSE_CHARACTERS, 0), start)
        return bool(before or self._aside_after.match(text, end))

    def subject(self, terms: list[str], cues: int) -> set[str]:
        """Without a parser: the words before "said", or else the first few."""
        if cues & _SPEECH:
            verb = min(map(terms.index, self._speech.intersection(terms)))
            opening = terms[max(verb - SPEAKER_TERMS, 0) : verb]
        else:
            opening = terms[:OPENING_TERMS]
        return {term for term in opening if len(term) > 1 and term[0] > "9"} - self._no_subjects


cue_reader = cache(CueReader)
