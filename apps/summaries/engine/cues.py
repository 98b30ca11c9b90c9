"""How each language's press marks what cannot be quoted alone. Other languages get the general cues."""

import re
from dataclasses import dataclass

NOTHING = re.compile(r"(?!)")

# Every branch starts with a plain character, which makes the search several times faster.
_FURNITURE = r"https?://|www\.|©|@(?<=\S@)\w+\.\w|#\S+ ?#\S|\|.*\||<<|>>"
# "BANGKOK, May 2 (Agency) - ", "(Agency) - ", and a leading bullet or bracketed label.
_DATELINE = (
    r"[\u200b\ufeff\s•·▪●◆■▲△*]+|[【\[][^】\]]{1,24}[】\]]"
    r"|(?:[^\W\d_][^()\n]{1,40})?\([^()]{2,30}\) ?(?:[—–_]|--?) "
    r"|[A-ZА-ЯЁ]{3,}[A-ZА-ЯЁ .'-]*(?:,[\w ,.]{2,36}?)?(?: ?[—–] ?| (?:_|--?) |: )"
)


@dataclass(frozen=True)
class Cues:
    dateline: re.Pattern[str] = re.compile(_DATELINE)
    """At the start of a sentence, what can be left off without loss."""
    furniture: re.Pattern[str] = re.compile(_FURNITURE)
    """Anywhere in the sentence in lower case, what belongs to the site and not to the report."""
    label: re.Pattern[str] = NOTHING
    """At the start of a sentence, the same."""
    dependent: re.Pattern[str] = NOTHING
    """At the start of a sentence, what refers back to the sentence before."""
    fragment: re.Pattern[str] = NOTHING
    """From its start, a sign that the text was cut in the middle of a sentence."""
    newsroom_words: frozenset[str] = frozenset()
    """Terms that are about the reporting and its time, and name no event."""
    forecasts: frozenset[str] = frozenset()
    """Terms that tell what is still to come, which later reports overtake."""
    negations: frozenset[str] = frozenset()
    joints: frozenset[str] = frozenset()
    """Terms that open an addition, before which a phrase is complete."""
    awaiting_verb: frozenset[str] = frozenset()
    """Terms after which a phrase is incomplete until a verb has come."""
    characters_a_word: float = 0
    """For scripts in which spaces do not count the words."""
    space_ends_clause: bool = False
    ends_with_stop: bool = True

    def is_furniture(self, sentence: str) -> bool:
        return bool(self.label.match(sentence) or self.furniture.search(sentence.lower()))


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ENGLISH = Cues(
    furniture=re.compile(
        rf"{_FURNITURE}|click here|read more\b|sign up\b|subscribe\b|all rights reserved|follow us\b"
        r"|toggle caption|getty images|our newsletter|contributed to this|story highlights|file photo"
        r"|originally published"
    ),
    label=re.compile(r"(?i:photo|image|video|watch|related|advertisement|source|editor's note)s?\b ?[:|/-]"),
    dependent=re.compile(
        r"(?:He|She|It|They|His|Her|Its|Their|This|That|These|Those|Such|Both|Neither|Others?|Another"
        r"|We|I|You|Our|But|And|Or|So|Yet|Also|However|Still|Instead|Then|Later|Meanwhile|Moreover"
        r"|Nevertheless|Nonetheless|In addition|As a result|The (?:two|latter|former,|other|same))\b"
        r"|(?:[a-zA-Z']+ ){0,4}(?:[a-z]+|[A-Z][a-z]+day), (?:he|she|they|however)\b"
        r"|.*[,'\"”] (?:he|she|they) (?:said|says|added|told|wrote)\b"
    ),
    newsroom_words=_words(
        "say tell report reporter news statement official spokesman spokeswoman today yesterday monday "
        "tuesday wednesday thursday friday saturday sunday morning afternoon week year last breaking "
        "update live watch video"
    ),
    forecasts=_words("will expect"),
    negations=_words("not no never without"),
    joints=_words("after as amid while despite following because when but ahead during"),
)

_RUSSIAN_DATELINE = r"[А-ЯЁ][А-ЯЁ -]+[,.] \d\d? \w+[^.]{0,24}\."
RUSSIAN = Cues(
    dateline=re.compile(rf"{_RUSSIAN_DATELINE}(?: /\w+/\.)? |{_DATELINE}"),
    furniture=re.compile(
        rf"{_FURNITURE}|читайте (?:также|нас|подробнее)|подписывайтесь|подпишитесь|все права защищены"
    ),
    label=re.compile(rf"(?i:фото|видео|источник|реклама|автор|теги)\b ?[:/]|{_RUSSIAN_DATELINE}$"),
    dependent=re.compile(
        r"(?:Он[аио]?|Е[гё]о?|Ее|Их|Ему|Ей|Им|Эт[оиа]\w{0,2}|Так(?:ж?е|о\w+|и\w+|ая)?|Там|Тогда|Мы|Я|Но|И|А"
        r"|Однако|Поэтому|Затем|Позже|Потом|Ещ[её]|Оба|Обе|Друг\w{2,3}|Остальные|Впрочем|Сам[аи]?"
        r"|Кроме того|Между тем|В свою очередь|(?:Об|При|После|Для|Из-за|В|На|С|До|Помимо) эт\w+"
        r"|По (?:его|е[её]|их)|(?:У|Среди|Из|В|За|По) н(?:его|е[её]|их|[её]м|ей))\b"
        r"|.*[—–-] \w+ он[аи]?\.$"
    ),
    newsroom_words=_words(
        "сегодня вчера ранее издание агентство сми пресс служба ссылка данные слово год понедельник "
        "вторник среда четверг пятница суббота воскресенье видео фото новость риа тасс"
    ),
    forecasts=_words("ожидаться планироваться запланировать"),
    negations=_words("не без нет ни"),
    joints=_words("после из вопреки несмотря пока но когда чтобы"),
)

CHINESE = Cues(
    dateline=re.compile(
        rf"{_DATELINE}|[^，。：]{{2,18}}?(?:\d+日[电電]|[网網报報][讯訊])[\s，：]*(?:[（(][^）)]{{2,30}}[）)])?"
        r"|[（(][^）)]{0,12}[记記]者[^）)]{1,20}[）)]|本台消息[，：]?"
        r"|各位[观觀听聽][众眾]，|[这這][里裡]是[^，。]{2,16}，(?!.*[这這][里裡])|[现現]在是(?=[当當]地[时時][间間])"
        r"|[^，。：]{0,8}(?:[评評][论論]员?文章|[锐銳快时時社短][评評]|社[论論]|通[讯訊])：(?!《)"
        r"|(?:此外|另外|同[时時]|[与與]此同[时時]|[据據]悉|[据據]了解|不[过過]|然而|但是|其中)，"
    ),
    furniture=re.compile(
        rf"{_FURNITURE}|来源[：:|丨]|來源[：:|丨]|编辑[：:]|編輯[：:]|原[标標][题題]|资料图|資料圖|图片来自|圖片來自"
        r"|点击|點擊|扫[码描]|掃[碼描]|二[维維][码碼]|版[权權](?:所有|[归歸])|转载|轉載|请关注|請關注"
        r"|摄[）)]|攝[）)]|全文如下"
    ),
    label=re.compile("[记記]者[：:]"),
    dependent=re.compile(
        r"他|她|它|我|其(?![实實])|那|上述|但|而|[并並]|且|也|[还還]|又|因此|所以|[随隨之然][后後]|至此|[届屆][时時]"
        r"|[当當][天日晚]|另一|[双雙各]方|[两兩][国國人]|[一二三四五六]是|第[一二三四五]，"
        r"|(?:[会會][议議见見谈談]|文章|[报報][道導告]|[声聲]明|[决決]定|意[见見]|通知|大家)"
        r"(?:[还還说說称稱前后後上]|指出|[强強][调調]|表示|要求|[认認][为為]|[没沒]有|宣布)"
        r"|[^，“「]{0,5}(?:[这這该該]|此(?!前))|.*[这這该該][家位名]"
        r"|[^，]{0,8}(?:指出|表示|[认認][为為]|[说說称稱])，[这這该該此]|(?:[临臨]近|[上下]午)?\d+[时時]"
        r"|[^，“「：]{0,8}，我(?![国國])"
        # An editorial's own voice, which would pass for fact once it is quoted without its speaker.
        r"|事[实實][证證]明|奉[劝勸]|正告|[众眾]所周知|[试試][问問]|必[须須]|要"
    ),
    newsroom_words=_words(
        "据 报道 消息 记者 近日 日前 获悉 据悉 表示 指出 来源 新闻 媒体 媒体报道 "
        "外媒 今天 昨天 今日 昨日 当天 当日 上午 下午 "
        "晚间 当地 时间 年 月 日 日电 目前 此前 相关 有关 进行 最新 刚刚 快讯 视频 网友 "
        "评论员 文章 题目 播发 刊播 出版 锐评 快评 本台"
    ),
    forecasts=_words("将 将于 即将 将要 将会 预计"),
    awaiting_verb=_words("被 向 对 把 将 给 从 在 就"),
    negations=_words("不 未 没 没有 无 非 别 并未 不会 不再 否认 拒绝"),
    characters_a_word=1.7,
    space_ends_clause=True,
)

THAI = Cues(
    dateline=re.compile(
        rf"{_DATELINE}|(?:ทั้งนี้|นอกจากนี้|อย่างไรก็(?:ตาม|ดี)|(?:ใน)?ขณะเดียวกัน) "
        r"|ผู้สื่อข่าวรายงานว่า"
    ),
    furniture=re.compile(
        rf"{_FURNITURE}|อ่านต่อ|อ่านข่าว|ข่าวที่เกี่ยวข้อง|คลิก|สงวนลิขสิทธิ์"
        r"|โทร\.? ?\d|ติดตาม(?:ข่าว|ได้ที่)|สอบถาม(?:ข้อมูล|รายละเอียด)?เพิ่มเติม"
    ),
    label=re.compile(r"(?:ที่มา|ภาพ|ขอบคุณ(?:ภาพ|ข้อมูล))\s?(?::|จาก)"),
    dependent=re.compile(
        r"เขา|เธอ|พวกเขา|พวกเธอ|ทั้งสอง|ทั้งคู่|ทั้งหมด|นี่|นั่น|แต่(?!ง|ละ)|ส่วน(?!ใหญ่)|ด้าน(?!การ)|จากนั้น"
        r"|หลังจากนั้น|ต่อมา|ดังนั้น|นอกจากนี้|ขณะที่|(?:ใน)?ขณะเดียวกัน|พร้อม"
        r"|\S{0,50}(?:ดังกล่าว|เหล่าน[ี้ั]+|(?<!วัน|วาน|ขณะ|คืน|ช้า|ือน|าห์|้าน)(?<!ปี|ๆ )นี้)|.{0,90}ผู้นี้"
    ),
    fragment=re.compile(
        r"และ|หรือ|ซึ่ง|โดย|เพื่อ(?!น)|รวมทั้ง|รวมถึง|ของ |ได้|จะ|กล่าว|ระบุ|ว่า |ยัง(?!มี|ไม่มี)|.*(?:ว่า|ดังนี้|ได้แก่|และ)$"
    ),
    newsroom_words=_words(
        "วันนี้ เมื่อวาน เมื่อวานนี้ วันที่ วัน เวลา กล่าว ระบุ เปิดเผย รายงาน ข่าว ผู้สื่อข่าว เผย ปี เดือน เจ้าหน้าที่ บรรดา"
    ),
    forecasts=_words("จะ อาจ อาจจะ คาดว่า มีกำหนด"),
    awaiting_verb=_words("ถูก"),
    negations=_words("ไม่ มิ ไม่ได้ ไม่มี ไร้ ปฏิเสธ"),
    joints=_words("หลัง หลังจาก ท่ามกลาง ขณะที่ เพื่อ เนื่องจาก เพราะ แม้ แต่ พร้อม"),
    characters_a_word=5,
    ends_with_stop=False,
)

_GENERAL = Cues(ends_with_stop=False)
_CUES = {"en": ENGLISH, "ru": RUSSIAN, "zh": CHINESE, "th": THAI}


def cues_for(lang: str) -> Cues:
    return _CUES.get(lang, _GENERAL)
