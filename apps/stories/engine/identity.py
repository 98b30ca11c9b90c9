"""Which of the former stories each new group continues, so that story addresses stay stable."""

from collections import Counter

import numpy as np

NO_STORY = 0


def continued(labels: np.ndarray, former: np.ndarray, anchors: np.ndarray) -> np.ndarray:
    """For each label a story id, or `NO_STORY`. Anchors decide, then the largest overlap, then age."""
    story_of = anchors.copy()
    taken = {NO_STORY, *story_of.tolist()}
    overlaps = Counter(zip(labels.tolist(), former.tolist(), strict=True))
    for label, story in sorted(overlaps, key=lambda pair: (-overlaps[pair], pair[1])):
        if story_of[label] == NO_STORY and story not in taken:
            story_of[label] = story
            taken.add(story)
    return story_of
