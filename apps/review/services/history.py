"""Corrections as the history shows them."""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db.models import Count, F, Q, QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from apps.review import kinds
from apps.review.models import Correction
from apps.review.services.recording import KINDS
from apps.review.services.rows import field_name
from apps.stories.models import Story

MOST_LINES = 200


@dataclass(frozen=True)
class Difference:
    what: str
    before: str
    after: str


@dataclass(frozen=True)
class Passage:
    """Articles that went from one story to another."""

    articles: int
    before: Story
    after: Story


def corrections(story: int | None = None, kind: str = "", author: str = "") -> QuerySet[Correction]:
    """Newest first. `kind` is a whole key, such as `story.merge`, or its first part."""
    found = Correction.objects.defer("steps", "details").order_by("-pk")
    if story is not None:
        absorbed = Story.objects.filter(merged_into=story).values_list("pk", flat=True)
        found = found.filter(stories__overlap=[story, *absorbed])
    if kind:
        found = found.filter(Q(kind=kind) | Q(kind__startswith=f"{kind}."))
    return found.filter(author=author) if author else found


def labels() -> dict[str, str]:
    kinds.modules()
    return {key: str(kind.label) for key, kind in sorted(KINDS.items())}


def differences(correction: Correction) -> list[Difference]:
    found = []
    for step in correction.steps:
        model = apps.get_model(step["model"])
        for row in step["rows"]:
            before, after = row["before"] or {}, row["after"] or {}
            thing = f"{capfirst(model._meta.verbose_name)} {row['pk']}"
            found += [
                Difference(
                    f"{thing}: {field_name(model, column)}",
                    _shown(before.get(column)),
                    _shown(after.get(column)),
                )
                for column in before | after
                if before.get(column) != after.get(column) and column != "created"
            ]
    return found[:MOST_LINES]


def passages(correction: Correction) -> list[Passage]:
    moves = correction.placements.exclude(before=F("after")).values_list("before", "after")
    stories = Story.objects.in_bulk(correction.stories)
    return [
        Passage(count, stories[before], stories[after])
        for before, after, count in moves.annotate(Count("pk")).order_by("before")[:MOST_LINES]
    ]


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)
