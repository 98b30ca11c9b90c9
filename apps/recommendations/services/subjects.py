"""How addresses and the API name what an interest is about."""

from collections.abc import Iterable

from django.http import Http404
from django.shortcuts import get_object_or_404

from apps.accounts.models import User
from apps.recommendations.models import Subject, surviving
from apps.search.models import SavedSearch
from apps.stories.models import Story
from apps.topics.models import Topic

KINDS: dict[type, str] = {Story: "story", Topic: "topic", SavedSearch: "search", str: "term"}
"""Also the names of an interest's columns."""


def kind_of(subject: Subject) -> str:
    return KINDS[type(subject)]


def find(user: User, kind: str, pk: int) -> Story | Topic | SavedSearch:
    if kind == "search":
        return get_object_or_404(SavedSearch, pk=pk, user=user)
    if kind == "story":
        return surviving(get_object_or_404(Story, pk=pk))
    if kind == "topic":
        return surviving(get_object_or_404(Topic, pk=pk))
    raise Http404


def head_topics(subjects: Iterable[Subject | None], user: User) -> None:
    """Gives the topics among them a `heading` in the user's language, for templates."""
    from apps.topics.services.labels import headings

    topics = [subject for subject in subjects if isinstance(subject, Topic)]
    heading_of = headings(topics, user.reading_language) if topics else {}
    for topic in topics:
        topic.heading = heading_of[topic.pk]  # type: ignore[attr-defined]
