"""A language column's values, which may be codes or names."""

import re
from functools import cache, lru_cache

SPOKEN_AT_THE_DESK = ("en", "zh", "zh_Hant", "th", "ru")
_OTHER_NAMES = {
    **dict.fromkeys(["cn", "chi", "zho", "cmn", "汉语", "漢語", "จีน"], "zh"),
    "tha": "th",
    "泰文": "th",
    "rus": "ru",
    "рус": "ru",
    "俄文": "ru",
    "eng": "en",
    "英文": "en",
}


@cache
def _codes_by_name() -> dict[str, str]:
    from babel import Locale

    codes = {
        name.casefold(): code.partition("_")[0]
        for locale in SPOKEN_AT_THE_DESK
        for code, name in Locale.parse(locale).languages.items()
    }
    named = {code: code for code in codes.values()} | codes | _OTHER_NAMES
    return {name: code for name, code in named.items() if code not in ("und", "mul", "zxx", "root")}


@lru_cache(maxsize=1000)
def language_code(value: str) -> str:
    """ "zh" for "zh-CN", "Chinese" or "中文"; empty if the value names no language."""
    name = value.casefold().removeprefix("ภาษา")
    first_word = re.split(r"[-_ (]", name)[0]
    if first_word in SPOKEN_AT_THE_DESK:
        return first_word
    return _codes_by_name().get(name) or _codes_by_name().get(first_word, "")
