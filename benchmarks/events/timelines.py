"""Trains the timeline's three small models on DATA/timelines, and scores them on stories that they have not seen.

    python -m benchmarks.events.timelines DATA [--save]
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from apps.events.engine import event_sentences, likeness, passages
from apps.events.engine.grouping import Models, group_sentences
from apps.events.engine.linear import Linear
from benchmarks.events.labelled import LabelledStory, read_stories, score

MENTIONS_KEPT = 0.88
C_PASSAGE, C_KEEP, C_EVENT = .2, .05, 1


def fit(names: Sequence[str], rows: np.ndarray, labels: np.ndarray, weights: np.ndarray | None, penalty: float) -> Linear:
    scale = np.maximum(rows.std(axis=0), 0.05) ** -0.7
    model = LogisticRegression(C=penalty, max_iter=1000).fit(rows * scale, labels, weights)
    coefficients = (model.coef_[0] * scale).round(3).tolist()
    return Linear(round(float(model.intercept_[0]), 3), dict(zip(names, coefficients, strict=True)))


def fit_pairs(
    examples: Iterable[tuple[Mapping[str, np.ndarray], np.ndarray, np.ndarray]], without: Container[str], penalty: float
) -> Linear:
    """From features, labels and weights of one shape for each story. A weight of zero leaves a pair out."""
    rows, all_labels, all_weights = [], [], []
    for features, labels, weights in examples:
        names = [name for name in features if name not in without]
        rows.append(np.column_stack([features[name][weights > 0] for name in names]))
        all_labels.append(labels[weights > 0])
        all_weights.append(weights[weights > 0])
    return fit(names, np.vstack(rows), np.concatenate(all_labels), np.concatenate(all_weights), penalty)


def sentence_pairs(story: LabelledStory) -> tuple[Mapping[str, np.ndarray], np.ndarray, np.ndarray]:
    reading, events = story.reading, story.events
    later, earlier = events[reading.pairs.later], events[reading.pairs.earlier]
    # A long report has many more pairs than sentences, and must not outweigh the rest.
    lengths = np.array([len(sentence.report.analysed.spans) for sentence in reading.sentences])
    weights = (later != "") * (earlier != "") * 5 / lengths[reading.pairs.later]
    return reading.pair_features, later == earlier, weights


def passage_pairs(story: LabelledStory) -> tuple[Mapping[str, np.ndarray], np.ndarray, np.ndarray]:
    groups = defaultdict(list)
    for position, (sentence, event) in enumerate(zip(story.reading.sentences, story.events, strict=True)):
        if event:
            groups[sentence.report.id, event].append(position)
    found, _ = story.reading.passages(list(groups.values()))
    events = np.array([event for _, event in groups])
    features = found.compare(np.arange(len(events)))
    return features, events[:, None] == events, 1.0 * (found.reports[:, None] < found.reports)


def train(stories: Sequence[LabelledStory], without: Container[str] = ()) -> Models:
    passage = fit_pairs(map(sentence_pairs, stories), without, C_PASSAGE)
    rows = np.vstack([story.reading.keep_rows(story.reading.likeness(passage)) for story in stories])
    tells_event = np.concatenate([story.events != "" for story in stories])
    keep = fit(event_sentences.KEEP_NAMES, rows, tells_event, None, C_KEEP)
    threshold = np.quantile(keep.margins(rows[tells_event], event_sentences.KEEP_NAMES), 1 - MENTIONS_KEPT)
    keep = replace(keep, bias=round(keep.bias - float(threshold), 3))
    return Models(keep, passage, fit_pairs(map(passage_pairs, stories), without, C_EVENT))


def held_out(stories: Sequence[LabelledStory], without: Container[str] = ()) -> list[Models]:
    return [train([other for other in stories if other is not story], without) for story in stories]


def main(data: Path, save: bool) -> None:
    stories = [story for path in sorted(data.glob("timelines/*.gz")) for story in read_stories(path)]
    unseen, everything = held_out(stories), train(stories)
    variants = {
        "trained on all stories": [everything] * len(stories),
        "each story held out": unseen,
        "  without the Markov model": [replace(models, order_weight=0) for models in unseen],
        "  without time": held_out(stories, {*likeness.TIME, *passages.TIME}),
    }
    for name, models in variants.items():
        print(f"{name:32}", score(stories, models))
    if save:
        for name in ("keep", "passage", "event"):
            getattr(everything, name).save(name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--save", action="store_true", help="replace the shipped coefficients")
    main(**vars(parser.parse_args()))
