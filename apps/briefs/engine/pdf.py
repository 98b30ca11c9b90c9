"""PDF, set by Typst, which shapes Thai marks and keeps Chinese punctuation off the start of a line."""

import re
from dataclasses import is_dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import orjson
import typst

from apps.briefs.engine import fonts
from apps.briefs.engine.document import ACCENT, INK, MUTED, RULE, Document, Part, Run, Text
from apps.language import get_language

LAYOUT = Path(__file__).with_name("brief.typ")
_THAI_LETTERS = re.compile("[ก-๎]{2}")


def write(document: Document) -> bytes:
    """The text reaches the layout as JSON, so none of it is ever read as markup."""
    data = {
        "document": document,
        "references": document.references,
        "has_contents": document.has_contents,
        "colours": {"ink": INK, "muted": MUTED, "accent": ACCENT, "rule": RULE},
        "fonts": {"latin": fonts.LATIN, "th": fonts.THAI, "zh": fonts.CHINESE},
    }
    brief = orjson.dumps(data, default=_plain, option=orjson.OPT_PASSTHROUGH_DATACLASS).decode()
    return typst.compile(LAYOUT, font_paths=_fonts(), sys_inputs={"brief": brief})


def _plain(value: Any) -> Any:
    if isinstance(value, Text):
        return [
            {"text": run.text, "lang": _two_letters(run.lang), "words": _thai_words(run)}
            for run in value.runs
        ]
    assert is_dataclass(value)
    return {**vars(value), "is_dated": value.is_dated} if isinstance(value, Part) else vars(value)


def _thai_words(run: Run) -> list[str]:
    """The pieces that a line may break between. Typst's own guess cuts names and long words."""
    if run.lang != "th":
        return []
    starts = (token.start for token in get_language("th").tokens(run.text))
    edges = [start for start in starts if start and _THAI_LETTERS.fullmatch(run.text, start - 1, start + 1)]
    pieces = (run.text[start:end] for start, end in pairwise([0, *edges, len(run.text)]))
    return [word for piece in pieces for word in re.split("( )", piece) if word]


def _two_letters(lang: str) -> str:
    """Typst refuses any other kind of language code."""
    return lang if len(lang) == 2 and lang.isascii() and lang.isalpha() else "en"


@cache
def _fonts() -> typst.Fonts:
    folders = sorted({face.path.parent for face in fonts.FACES})
    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=folders)
