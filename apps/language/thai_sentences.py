"""Sentence boundaries for Thai, where a space may end a sentence, a clause or merely a name.

PyThaiNLP's trained splitter would take minutes on a day of news, so this goes by the words around a space.
"""

import re

from apps.language.sentences import Span, between

SHORTEST_SENTENCE = 50
LONG_ENOUGH = 220

_OPENERS = re.compile(
    "ทั้งนี้|นอกจากนี้|อย่างไรก็|ขณะเดียวกัน|ในขณะเดียวกัน|ก่อนหน้านี้|จากนั้น|หลังจากนั้น|ต่อมา|ล่าสุด|ด้าน|ส่วน|สำหรับ"
    "|เขา|เธอ|พวกเขา|นาย|นาง|เจ้าหน้าที่|ทางการ|รัฐบาล|ตำรวจ|แหล่งข่าว|ผู้สื่อข่าว|ขณะนี้|ปัจจุบัน"
)
_CONTINUES = re.compile("และ|หรือ|ซึ่ง|ที่|ของ|เพื่อ|โดย|ว่า|กับ|ได้|ให้|จะ|ใน|เป็น|กล่าว|ระบุ|เปิดเผย|รวมทั้ง|รวมถึง|เนื่องจาก")
_UNFINISHED = ("ว่า", "คือ", "ได้แก่", "เช่น", "และ", "หรือ", "โดย", "กับ", "ของ", "ที่", "ๆ")
_GAP = re.compile(r"\n|(?<=[ก-๎.!?”\")]) +(?=[ก-ฮเ-ไ])")


def split(text: str) -> list[Span]:
    cuts, start = [], 0
    for gap in _GAP.finditer(text):
        if gap[0] == "\n" or _ends_sentence(text, gap, gap.start() - start):
            start = gap.end()
            cuts.append(start)
    return between(text, cuts)


def _ends_sentence(text: str, gap: re.Match[str], length: int) -> bool:
    if length < SHORTEST_SENTENCE or text.endswith(_UNFINISHED, 0, gap.start()):
        return False
    if _OPENERS.match(text, gap.end()):
        return True
    return length >= LONG_ENOUGH and not _CONTINUES.match(text, gap.end())
