"""The labelled Chinese-Thai sets as the topic engine sees them, and how topics are scored."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from apps.glossary.engine.glossary import Glossary
from apps.language.text_vectors import unknown_terms
from apps.language.vocabulary import vocabulary
from apps.stories.engine.decision import WITHIN, Linker, shipped
from apps.topics.engine.joining import Unit
from apps.topics.engine.mining import Corpus
from apps.topics.engine.sampling import SECONDS_A_DAY, Member, sides_of
from benchmarks.data import read_rows
from benchmarks.labelled_stories import LabelledSet, further_sets
from benchmarks.train_linker import FEATURES, left_out, stories_found

MIDDLE_OF_AUTUMN = "2019-11-25"


class Score(NamedTuple):
    right: int
    found: int
    true: int

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.found + self.true)

    def __str__(self) -> str:
        return f"{self.f1:.2f} ({self.right}/{self.found}/{self.true})"


class TopicSet:
    def __init__(self, labelled: LabelledSet, linker: Linker) -> None:
        self._linker = linker
        self.labelled, self.rows, self.name = labelled, labelled.rows, labelled.name

    @cached_property
    def corpus(self) -> Corpus:
        texts = {report.id: report.analysed for report in self.labelled.reports}
        more = {}
        for lang in ("zh", "th"):
            unknown = unknown_terms(lang, [text for text in texts.values() if text.lang == lang])
            terms = [term for term, _ in unknown.most_common(1000)]
            more[lang] = dict(zip(terms, vocabulary().embed(lang, terms), strict=True))

        def vectors(lang: str, terms: Sequence[str]) -> np.ndarray:
            known = vocabulary().vectors(lang, terms)
            return np.array([more[lang].get(term, row) for term, row in zip(terms, known, strict=True)])

        return Corpus.of(texts, Glossary(), vectors)

    @cached_property
    def stories(self) -> list[list[int]]:
        labels = stories_found(self.labelled, self._linker).tolist()
        return grouped(zip(labels, self.labelled.index.ids.tolist(), strict=True))

    @property
    def parted_stories(self) -> list[list[int]]:
        """Each language of each story by itself, as if the linker joined no languages."""
        numbered = enumerate(self.stories)
        return grouped(((number, self.rows[pk]["lang"]), pk) for number, story in numbered for pk in story)

    def units(self, stories: Sequence[Sequence[int]]) -> list[Unit]:
        def member(pk: int, story: int) -> Member:
            moment = datetime.fromtimestamp(self.labelled.reports[pk].day * SECONDS_A_DAY, UTC)
            return Member(moment, pk, story, self.rows[pk]["lang"])

        return [Unit([n], sides_of(member(pk, n) for pk in story)) for n, story in enumerate(stories)]

    def encode(self, ids: Sequence[int]) -> np.ndarray:
        return self.labelled.meanings(self.labelled.index.rows_of(np.array(ids)))

    @cached_property
    def true_topics(self) -> list[set[int]]:
        return self._bilingual(grouped((row["story"], pk) for pk, row in enumerate(self.rows)))

    def score(self, topics: Iterable[Collection[int]]) -> Score:
        """A topic with both languages is right if it overlaps a true one by a Dice of at least a half."""
        found = self._bilingual(topics)
        unmatched = list(found)
        for true in self.true_topics:
            if matches := [topic for topic in unmatched if 4 * len(topic & true) >= len(topic) + len(true)]:
                unmatched.remove(matches[0])
        return Score(len(found) - len(unmatched), len(found), len(self.true_topics))

    def _bilingual(self, groups: Iterable[Collection[int]]) -> list[set[int]]:
        return [set(group) for group in groups if len({self.rows[pk]["lang"] for pk in group}) > 1]


def topic_sets(data: Path) -> list[TopicSet]:
    """Each set's stories come from a linker that learned to join languages from the other sets only."""
    autumn = next(further_sets(data)).rows
    rows = {
        "zhth-world": sorted(
            read_rows(data / "stories/zhth-world.jsonl.gz"), key=lambda row: row["published"]
        ),
        "november": [row for row in autumn if row["published"] < MIDDLE_OF_AUTUMN],
        "december": [row for row in autumn if row["published"] >= MIDDLE_OF_AUTUMN],
    }
    sets = [LabelledSet(name, own) for name, own in rows.items()]
    linkers = left_out(sets, FEATURES)
    within = {WITHIN: shipped().decisions[WITHIN]}
    return [TopicSet(labelled, Linker({**linkers[labelled.name].decisions, **within})) for labelled in sets]


def grouped(labelled: Iterable[tuple[object, int]]) -> list[list[int]]:
    groups = defaultdict(list)
    for label, member in labelled:
        groups[label].append(member)
    return list(groups.values())
