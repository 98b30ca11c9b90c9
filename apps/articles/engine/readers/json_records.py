"""JSON Lines, and JSON documents with a list of articles somewhere in them."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from apps.articles.engine import limits
from apps.articles.engine.columns import header_score, match_columns
from apps.articles.engine.fields import excerpt
from apps.articles.engine.files import File
from apps.articles.engine.rows import Options, Record, Refusal, Sheet, UnreadableError

# Unlike faster parsers, this one takes the NaN and the raw tabs that scripts leave in their output.
_DECODER = json.JSONDecoder(strict=False)
_NOT_DATA = ("//", "```")
_BLANK = re.compile(r"(?:\s|//.*|```.*)*+")


def is_json_lines(file: File, head: str) -> bool:
    lines = [line.rstrip() for line in head.split("\n") if line.strip() and not line.startswith(_NOT_DATA)]
    if not lines or lines[0].lstrip().startswith("[") or lines[0].endswith(("[", "{")):
        return False
    if file.suffix in (".jsonl", ".ndjson"):
        return True
    return len(lines) > 1 and lines[0].endswith("}") and lines[1].startswith("{")


def json_lines_sheet(file: File) -> Sheet:
    return Sheet(partial(_line_records, file))


def _line_records(file: File) -> Iterator[Record | Refusal]:
    for number, line in enumerate(file.lines(), 1):
        if line.isspace() or line.startswith(_NOT_DATA):
            continue
        try:
            value = _DECODER.decode(line.rstrip().removesuffix(",").lstrip("\ufeff"))
        except (ValueError, RecursionError) as error:
            yield Refusal(_cause(error), f"line {number}", excerpt(line))
        else:
            yield _record(value, f"line {number}")


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"it is not valid JSON ({error.msg.removesuffix(' at')} at character {error.colno})"
    if isinstance(error, RecursionError):
        return "its JSON is nested too deeply"
    return "its JSON has a number that is too long"


def _record(value: Any, place: str) -> Record | Refusal:
    if isinstance(value, dict):
        return Record(place, value)
    return Refusal("it is not a JSON object with an article's fields", place, excerpt(value))


def parse_json(text: str) -> Any:
    """One document; several in a row, as jq prints them, make a list."""
    values, position = [], 0
    while (blank := _BLANK.match(text, position)) and blank.end() < len(text):
        try:
            value, position = _DECODER.raw_decode(text, blank.end())
        except (ValueError, RecursionError) as error:
            line = f"line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise UnreadableError(_cause(error), line) from None
        values.append(value)
    if len(values) == 1:
        return values[0]
    return [item for value in values for item in (value if isinstance(value, list) else [value])]


def json_sheet(document: Any, options: Options) -> Sheet:
    items = document if isinstance(document, list) else _articles_in(document, options, limits.JSON_DEPTH)
    if items is None:
        raise UnreadableError(
            "it holds no objects with a title or a text. Choose the keys (--column title=KEY)"
        )
    return Sheet(lambda: (_record(item, f"item {number}") for number, item in enumerate(items, 1)))


def _articles_in(value: Any, options: Options, depth: int) -> list[Any] | None:
    """The longest list of articles in an object, or the object itself if it is one."""
    if isinstance(value, list):
        return value if any(_is_article(item, options) for item in value[:100]) else None
    if not isinstance(value, dict) or not depth:
        return None
    if _is_article(value, options) and ("text" in value or "related_titles" in value):
        return [value]
    if len(value) > 1 and all(_is_article(item, options) for item in value.values()):
        return list(value.values())
    lists = filter(None, (_articles_in(inner, options, depth - 1) for inner in value.values()))
    longest = max(lists, key=len, default=[])
    is_wrapper = len(longest) > 1 or any(inner is longest for inner in value.values())
    return [value] if _has_own_text(value, options) and not is_wrapper else longest or None


def _is_article(value: Any, options: Options) -> bool:
    return isinstance(value, dict) and header_score(value, options) > 0


def _has_own_text(value: dict[str, Any], options: Options) -> bool:
    columns = match_columns(value, options)
    return any(isinstance(value[columns[field]], str) for field in ("title", "text") if field in columns)
