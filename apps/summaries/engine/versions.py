"""A story at a glance in one of its languages, as it is stored and shown."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple


class Keyword(NamedTuple):
    text: str
    term: str
    is_name: bool


class Sentence(NamedTuple):
    text: str
    article: int | None
    """None for an analyst's own words."""
    start: int | None
    """Its offset in the article's text; None for a headline."""

    @property
    def mark(self) -> str:
        """The query that opens its article at this sentence."""
        return "" if self.start is None else f"?mark={self.start}-{self.start + len(self.text)}"


class Version(NamedTuple):
    lang: str
    key_phrase: str
    keywords: list[Keyword]
    sentences: list[Sentence]
    edited_by: str = ""
    edited_at: datetime | None = None

    @classmethod
    def from_json(cls, stored: list[Any]) -> "Version":
        lang, key_phrase, keywords, sentences = stored[:4]
        return cls(lang, key_phrase, list(map(Keyword._make, keywords)), list(map(Sentence._make, sentences)))


def preferred(versions: Sequence[Version], lang: str | None, title_lang: str) -> Version:
    """The reader's language, else one that an analyst has edited, else that of the story's title."""
    return max(
        versions,
        key=lambda one: (bool(one.sentences), one.lang == lang, bool(one.edited_by), one.lang == title_lang),
    )
