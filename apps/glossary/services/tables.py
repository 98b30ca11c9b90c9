"""Importing and exporting the glossary as a table."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from apps.articles.engine.rows import Refusal
from apps.glossary.engine.drafts import Draft
from apps.glossary.engine.glossary import Spelling
from apps.glossary.engine.table import LANGUAGE_COLUMNS, TableRow, read_glossary
from apps.glossary.models import Entry, Status
from apps.glossary.services.editing import fill, write_words
from apps.glossary.services.editions import new_edition
from apps.glossary.services.rereading import rereading
from apps.work.bulk import copy_rows, reserve_ids

COLUMNS = (*LANGUAGE_COLUMNS.values(), "Part of", "Weight", "Note", "Status", "Entry")
WRITTEN = ("status", "weight", "whole", "whole_term", "note", "editor", "changed")


@dataclass
class Outcome:
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    refusals: list[Refusal] = field(default_factory=list)


def rows() -> Iterator[dict[str, Any]]:
    entries = Entry.objects.exclude(status=Status.DELETED).order_by("pk").prefetch_related("words")
    for entry in entries.iterator(chunk_size=2000):
        if any(words := [entry.typed(lang) for lang in LANGUAGE_COLUMNS]):
            cells = (*words, entry.whole, entry.weight, entry.note, entry.status, entry.pk)
            yield dict(zip(COLUMNS, cells, strict=True))


def import_table(path: Path, name: str, editor: str) -> Outcome:
    """Adds the table's entries to the glossary. Nothing is deleted."""
    results = list(read_glossary(path, name))
    outcome = Outcome(refusals=[result for result in results if isinstance(result, Refusal)])
    table = [result for result in results if isinstance(result, TableRow)]
    with new_edition(), rereading():
        book = _Book()
        new_ids = iter(reserve_ids(Entry, len(table)))
        added: dict[int, Entry] = {}
        changed: dict[int, Entry] = {}
        for row in table:
            if entry := book.match(row):
                draft = _completed(row, book.drafts[entry.pk])
                overruled = row.status == Status.LEARNED and entry.status != Status.LEARNED
                if overruled or (draft, row.status) == (book.drafts[entry.pk], entry.status):
                    outcome.unchanged += 1
                    continue
                if entry.pk not in added:
                    changed[entry.pk] = entry
            else:
                entry, draft = Entry(pk=next(new_ids)), row.draft
                added[entry.pk] = entry
            fill(entry, draft, row.status, editor)
            book.note(entry, draft)
        copy_rows(
            Entry, ["id", *WRITTEN], ([pk, *(getattr(e, f) for f in WRITTEN)] for pk, e in added.items())
        )
        Entry.objects.bulk_create(
            changed.values(), 2000, update_conflicts=True, update_fields=WRITTEN, unique_fields=["id"]
        )
        write_words({pk: book.drafts[pk] for pk in (*added, *changed)})
    outcome.added, outcome.changed = len(added), len(changed)
    return outcome


class _Book:
    """The entries so far, for telling which one a row means."""

    def __init__(self) -> None:
        self.entries: dict[int, Entry] = {}
        self.drafts: dict[int, Draft] = {}
        self._by_words: dict[tuple[frozenset[str], frozenset[tuple[str, str]]], int] = {}
        self._indexed: set[frozenset[str]] = set()
        for entry in Entry.objects.exclude(status=Status.DELETED).prefetch_related("words"):
            words = (word for word in entry.words.all() if word.lang in LANGUAGE_COLUMNS)
            spellings = tuple(Spelling(word.lang, word.text, word.term) for word in words)
            self.note(entry, Draft(spellings, entry.whole, entry.whole_term, entry.weight, entry.note))

    def note(self, entry: Entry, draft: Draft) -> None:
        self.entries[entry.pk], self.drafts[entry.pk] = entry, draft
        for languages in self._indexed:
            self._index(languages, entry.pk)

    def match(self, row: TableRow) -> Entry | None:
        """The entry that the row names, or that has the same words in the table's languages.

        Two desks both count from 1, so a number counts only if a word agrees too.
        """
        named = self.drafts.get(row.entry_id or 0)
        if named and named.terms & row.draft.terms:
            return self.entries[row.entry_id or 0]
        languages = row.fields.intersection(LANGUAGE_COLUMNS)
        if languages not in self._indexed:
            self._indexed.add(languages)
            for pk in self.drafts:
                self._index(languages, pk)
        return self.entries.get(self._by_words.get((languages, row.draft.terms), 0))

    def _index(self, languages: frozenset[str], pk: int) -> None:
        terms = frozenset(pair for pair in self.drafts[pk].terms if pair[0] in languages)
        self._by_words.setdefault((languages, terms), pk)


def _completed(row: TableRow, old: Draft) -> Draft:
    """The row's entry, with what the table has no column for kept as it was."""
    kept = [spelling for spelling in old.spellings if spelling.lang not in row.fields]
    order = list(LANGUAGE_COLUMNS)
    spellings = sorted([*row.draft.spellings, *kept], key=lambda spelling: order.index(spelling.lang))
    whole = row.draft if "whole" in row.fields else old
    return Draft(
        tuple(spellings),
        whole.whole,
        whole.whole_term,
        (row.draft if "weight" in row.fields else old).weight,
        (row.draft if "note" in row.fields else old).note,
    )
