"""Keeping a topic's id while its members change."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Succession:
    ids: list[int | None]
    """For each new group, the id that it inherits."""
    absorbed: dict[int, int]
    """For each id that no group inherits, the index of the group that took most of its members."""


def inherit_ids(
    groups: Sequence[Collection[int]],
    previous: Mapping[int, int],
    sizes: Mapping[int, int],
    cherished: Collection[int] = (),
) -> Succession:
    """Give each old id to the group with the most of its members, by their size.

    `previous` maps members to their old ids. Where several ids meet in one group, a cherished one
    (such as a topic that an analyst named) goes first, then the one that brings most, then the oldest.
    """
    overlaps: Counter[tuple[int, int]] = Counter()
    for index, group in enumerate(groups):
        for member in group:
            if member in previous:
                overlaps[previous[member], index] += sizes.get(member, 1)
    ids: list[int | None] = [None] * len(groups)
    heirs: dict[int, int] = {}
    taken: set[int] = set()
    for old, index in sorted(overlaps, key=lambda pair: (pair[0] not in cherished, -overlaps[pair], pair)):
        heirs.setdefault(old, index)
        if old not in taken and ids[index] is None:
            ids[index] = old
            taken.add(old)
    return Succession(ids, {old: index for old, index in heirs.items() if old not in taken})
