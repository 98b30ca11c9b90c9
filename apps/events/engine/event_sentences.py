"""The paper's first step: a linear SVM tells event sentences from the rest.

It has the paper's features (`features.PAPER`), and also cue words, kinds of time, likeness to the lead
and the sentence's own words. A language without labelled sentences gets the SVM that was trained on
all the others together, without their words.

Those labels mark the sentences that would stand in a summary of events. A timeline also wants each
statement and reaction, so a second SVM decides what to keep from the first one's margin, the same
features, and how closely a sentence goes on from its neighbours.
"""

import re
from collections.abc import Sequence, Set
from itertools import groupby, pairwise, repeat

import numpy as np

from apps.events.engine import features
from apps.events.engine.cues import ACTS
from apps.events.engine.linear import Linear, load
from apps.events.engine.passages import Pairs
from apps.events.engine.sentences import Sentence
from apps.summaries.engine.cues import cues_for

ANY_LANGUAGE = "any"
READ_CLOSELY = "en"
"""Its labels are roles in the report, which show in tense, pairs of words and the rest of the report."""
_WRITTEN = re.compile(r"\w+|[\"“”,:’']")
KEEP_NAMES = (*features.NAMES, "event margin", "goes on", "is continued")
FEWEST_TERMS = 4
TAIL_FROM, TAIL_PENALTY = 10, 0.15


def model_of(lang: str) -> Linear:
    return load(f"sentences-{lang}" if lang in ("en", "ru", "zh") else f"sentences-{ANY_LANGUAGE}")


def words_of(sentence: Sentence) -> set[str]:
    if sentence.lang != READ_CLOSELY:
        return sentence.distinct
    written = _WRITTEN.findall(sentence.text.lower())
    return {*written, *map(" ".join, pairwise(["^", *written]))}


def word_share(lang: str, words: Set[str]) -> float:
    """What each of a sentence's words counts for. With pairs, a long sentence has too many."""
    return float((len(words) or 1) ** -0.5) if lang == READ_CLOSELY else 1.0


def margins(
    model: Linear, sentences: Sequence[Sentence], rows: np.ndarray, meanings: np.ndarray
) -> np.ndarray:
    """Of whole reports in one language."""
    weight_of, lang = model.words.get, sentences[0].lang
    by_words = [
        word_share(lang, words) * sum(map(weight_of, words, repeat(0.0)))
        for words in map(words_of, sentences)
    ]
    names = features.NAMES
    if lang == READ_CLOSELY:
        rows, names = (
            np.hstack([rows, features.context(sentences, rows, meanings)]),
            (*names, *features.CONTEXT),
        )
    return np.asarray(model.margins(rows, names) + np.array(by_words), np.float32)


def event_margins(sentences: Sequence[Sentence], rows: np.ndarray, meanings: np.ndarray) -> np.ndarray:
    """Above zero for an event sentence, each by its language's SVM."""
    found, start = [], 0
    for lang, run in groupby(sentences, key=lambda sentence: sentence.lang):
        own = list(run)
        part = slice(start, start + len(own))
        found.append(margins(model_of(lang), own, rows[part], meanings[part]))
        start += len(own)
    return np.concatenate(found)


def could_tell(sentence: Sentence) -> bool:
    """Rules out what the labelled reports were too clean to teach: fragments, questions and furniture."""
    if len(sentence.terms) < FEWEST_TERMS or sentence.text[-1] in "?？":
        return False
    # The search is slow, and furniture is seldom something that somebody said or did.
    return bool(sentence.cues & ACTS) or not cues_for(sentence.lang).is_furniture(sentence.text)


def _is_news(sentence: Sentence) -> bool:
    return sentence.index == 0 and bool(sentence.cues & ACTS)


def keep(sentences: Sequence[Sentence], keep_margins: np.ndarray) -> list[bool]:
    """The far end of a long report is mostly detail and background, so it has to show more.

    A lead in which something is said or done is the report's news, whatever its date.
    """
    return [
        (margin > TAIL_PENALTY * max(sentence.index - TAIL_FROM, 0) or _is_news(sentence))
        and could_tell(sentence)
        for sentence, margin in zip(sentences, keep_margins.tolist(), strict=True)
    ]


def keep_rows(rows: np.ndarray, event_margin: np.ndarray, pairs: Pairs, likeness: np.ndarray) -> np.ndarray:
    """The second SVM's input, with the columns in `KEEP_NAMES`."""
    goes_on, is_continued = np.zeros((2, len(rows)), np.float32)
    np.maximum.at(goes_on, pairs.later, likeness)
    np.maximum.at(is_continued, pairs.earlier, likeness)
    return np.column_stack([rows, event_margin, goes_on, is_continued])
