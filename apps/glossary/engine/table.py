"""The glossary as a table: a row for each entry, a column for each language."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from apps.articles.engine.columns import simplified
from apps.articles.engine.reading import read_table
from apps.articles.engine.rows import Refusal
from apps.glossary.engine.drafts import Draft, DraftError, draft

MAX_ROWS = 100_000
MAX_REFUSALS = 1000
LANGUAGE_COLUMNS = {"zh": "Chinese", "th": "Thai", "ru": "Russian", "en": "English"}
NAMES = {
    "zh": "chinese, zh, zh-cn, zh-hans, cn, 中文, 汉语, 漢語, 中, китайский, จีน, ภาษาจีน",
    "th": "thai, th, th-th, 泰文, 泰语, 泰語, 泰, тайский, ไทย, ภาษาไทย",
    "ru": "russian, ru, ru-ru, 俄文, 俄语, 俄語, русский, รัสเซีย, ภาษารัสเซีย",
    "en": "english, en, en-us, en-gb, 英文, 英语, 英語, английский, อังกฤษ, ภาษาอังกฤษ",
    "whole": "part of, whole, 属于, 屬於, 整体, часть, часть чего, целое, เป็นส่วนหนึ่งของ, ส่วนหนึ่งของ",
    "weight": "weight, 权重, 權重, вес, น้ำหนัก",
    "note": "note, notes, comment, 备注, 備註, 注释, примечание, комментарий, หมายเหตุ",
    "status": "status, 状态, 狀態, статус, สถานะ",
    "entry": "entry",
}
STATUSES = ("own", "learned", "rejected")
_FIELD_OF_NAME = {simplified(name): field for field, names in NAMES.items() for name in names.split(", ")}


@dataclass(frozen=True)
class TableRow:
    draft: Draft
    status: str
    entry_id: int | None
    """From an export, so that a corrected row replaces its entry."""
    fields: frozenset[str]
    """The columns that the table has. An entry keeps what the table says nothing about."""


def read_glossary(path: Path, name: str) -> Iterator[TableRow | Refusal]:
    refused = 0
    for number, record in enumerate(read_table(path, name, _header_score)):
        if number == MAX_ROWS or refused == MAX_REFUSALS:
            limit = f"{MAX_ROWS:,} rows" if number == MAX_ROWS else f"{MAX_REFUSALS:,} refused rows"
            yield Refusal(f"reading stopped at the limit of {limit}", record.place, file=name)
            return
        try:
            result = record if isinstance(record, Refusal) else _row(record.cells)
        except DraftError as error:
            result = Refusal(str(error), record.place, file=name)
        if isinstance(result, Refusal):
            refused += 1
            if result.cause.startswith("no header"):
                result.cause += f". Name a column for each language: {', '.join(LANGUAGE_COLUMNS.values())}"
        yield result


def _field_of(column: str) -> str | None:
    """A second column of one name is read with its position, as "Thai 3"."""
    return _FIELD_OF_NAME.get(simplified(column.partition("(")[0].partition("（")[0]).rstrip("0123456789"))


def _header_score(names: Iterable[str]) -> int:
    fields = set(map(_field_of, names)) - {None}
    return len(fields) if fields & LANGUAGE_COLUMNS.keys() else 0


def _row(cells: Mapping[str, Any]) -> TableRow:
    values: dict[str, str] = {}
    for column, cell in cells.items():
        if field := _field_of(column):
            values[field] = "\n".join(filter(None, (values.get(field), _text(cell))))
    if not values.keys() & LANGUAGE_COLUMNS.keys():
        raise DraftError(f"it has none of the columns {', '.join(LANGUAGE_COLUMNS.values())}")
    status = values.get("status", "").casefold() or "own"
    if status not in STATUSES:
        raise DraftError(f"the status “{status[:20]}” is none of {', '.join(STATUSES)}")
    words = {lang: values.get(lang, "") for lang in LANGUAGE_COLUMNS}
    typed = draft(words, *(values.get(field, "") for field in ("whole", "weight", "note")))
    entry = values.get("entry", "")
    return TableRow(
        typed, status, int(entry) if entry.isdecimal() and len(entry) < 19 else None, frozenset(values)
    )


def _text(cell: Any) -> str:
    if isinstance(cell, list):
        return "\n".join(map(_text, cell))
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell).strip()
