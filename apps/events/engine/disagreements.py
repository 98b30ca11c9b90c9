"""Finds where the reports of one event give different figures."""

from collections import defaultdict
from collections.abc import Iterable

from apps.events.engine.event import Mention
from apps.language.figures import Figure

Claim = tuple[Mention, Figure]


def disagreements(mentions: Iterable[Mention]) -> dict[str, dict[int, list[Claim]]]:
    """By kind and then by value, in the order first reported. A report's largest figure is its total."""
    totals: dict[tuple[str, int], Claim] = {}
    for mention in mentions:
        for figure in mention.figures:
            known = totals.setdefault((figure.kind, mention.article), (mention, figure))
            if figure.value > known[1].value:
                totals[figure.kind, mention.article] = mention, figure
    claims: dict[str, dict[int, list[Claim]]] = defaultdict(dict)
    for mention, figure in totals.values():
        claims[figure.kind].setdefault(figure.value, []).append((mention, figure))
    return {kind: by_value for kind, by_value in claims.items() if len(by_value) > 1}
