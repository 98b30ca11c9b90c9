"""What the dialogs for moving, merging and splitting offer."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import gettext as _

from apps.articles.models import Article
from apps.review.services.doubts import open_questions
from apps.review.services.selection import current_stories
from apps.search.engine.query import QueryError
from apps.search.services.finding import article_ids
from apps.stories.models import Membership, Relation, Story
from apps.stories.services.mend import suggest_split

CHOICES = 8
ARTICLES_SEARCHED = 300
LISTED_A_SIDE = 100
ADDRESS = re.compile(r"/stories/(\d{1,18})\b|^#(\d{1,18})$")


@dataclass(frozen=True)
class Split:
    suggested: bool
    columns: list[tuple[str, list[Article], bool]]
    """A heading, its articles, and whether they are ticked."""
    unlisted: list[int]
    """Articles of the suggested part that there is no room to list. They leave too."""


def destinations(near: Collection[int], query: str) -> list[Story]:
    """Other stories that match the query or, without one, that the linker nearly joined to those."""
    if address := ADDRESS.search(query):
        return current_stories([int(address[1] or address[2])])
    ids = _matching(query) if query else _related(near)
    ids = [pk for pk in dict.fromkeys(ids) if len(near) > 1 or pk not in near][:CHOICES]
    found = Story.objects.live().in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


def _related(near: Collection[int]) -> list[int]:
    relations = Relation.objects.filter(Q(story__any=near) | Q(other__any=near)).order_by("-probability")
    return [pk for pair in relations.values_list("story", "other")[: 2 * CHOICES] for pk in pair]


def _matching(query: str) -> list[int]:
    try:
        articles = article_ids(query, limit=ARTICLES_SEARCHED)
    except QueryError:  # Half typed, most likely.
        return []
    story_of = dict(Membership.objects.filter(pk__any=articles).values_list("pk", "story"))
    renamed = (
        Story.objects.live().filter(title_edited=True, title__icontains=query).values_list("pk", flat=True)
    )
    return [*renamed[:CHOICES], *(story_of[pk] for pk in articles if pk in story_of)]


def split(story: Story) -> Split:
    # The linker has no doubts about a story that an answer has pinned, but the queue has kept them.
    kept = [question for question in open_questions(None, only=[story.pk]) if question.part]
    part = suggest_split(story) or (max(kept, key=lambda question: question.gain).part if kept else [])
    members = Article.objects.filter(membership__story=story).select_related("source")
    members = members.order_by("membership__centrality", "pk")
    leaving = list(members.filter(pk__any=part)[:LISTED_A_SIDE])
    staying = list(members.exclude(pk__any=part)[:LISTED_A_SIDE])
    columns = [(_("Suggested to leave"), leaving, True)] if part else []
    columns.append((_("The rest, least typical first") if part else _("Least typical first"), staying, False))
    return Split(bool(part), columns, sorted(set(part) - {article.pk for article in leaving}))
