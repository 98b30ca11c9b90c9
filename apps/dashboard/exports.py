"""Articles and stories as rows, for the `export` command, downloads and the API."""

from collections.abc import Iterator
from typing import Any, TypeVar

from django.db.models import F, Model, QuerySet
from django.utils.module_loading import import_string

from apps.articles.models import Article
from apps.stories.models import Story
from apps.summaries.exports import fields_for
from apps.topics.services.members import topics_of_stories

Row = dict[str, Any]
Stored = TypeVar("Stored", bound=Model)

KINDS = ("articles", "stories", "events", "topics")
BATCH_SIZE = 500
NO_SUMMARY: Row = {"key_phrase": "", "keywords": [], "summary": [], "summary_lang": ""}


def all_rows(kind: str) -> Iterator[Row]:
    if kind == "articles":
        return article_rows(Article.objects.all())
    if kind == "stories":
        return story_rows(Story.objects.live())
    return import_string(f"apps.{kind}.exports.rows")()


def with_stories(articles: QuerySet[Article]) -> QuerySet[Article]:
    """With all that `article_row` reads."""
    return articles.select_related("source").annotate(
        story_id=F("membership__story"), original=F("membership__reprint_of__external_id")
    )


def article_row(article: Any) -> Row:
    return {
        "external_id": article.external_id,
        "story": article.story_id,
        "lang": article.lang,
        "title": article.title,
        "text": article.text,
        "published": article.published_iso,
        "source": article.source.name if article.source else None,
        "url": article.url or None,
        "abstract": article.abstract or None,
        "related_titles": article.related_titles,
        "reprint_of": article.original,
    }


def article_rows(articles: QuerySet[Article]) -> Iterator[Row]:
    for batch in _batches(with_stories(articles)):
        yield from map(article_row, batch)


def _story_row(story: Story) -> Row:
    return {
        "id": story.pk,
        "group": story.group or None,
        "title": story.title,
        "article_count": story.article_count,
        "source_count": story.source_count,
        "languages": story.languages,
        "first_at": story.first_at,
        "last_at": story.last_at,
        "tags": story.tags,
        "reviewed": story.reviewed,
        "irrelevant": story.irrelevant,
    }


def summarised_rows(stories: list[Story]) -> list[Row]:
    ids = [story.pk for story in stories]
    summaries = fields_for(ids)
    topics = {story: topic.pk for story, topic in topics_of_stories(ids).items()}
    return [
        _story_row(story) | {"topic": topics.get(story.pk)} | summaries.get(story.pk, NO_SUMMARY)
        for story in stories
    ]


def story_rows(stories: QuerySet[Story]) -> Iterator[Row]:
    for batch in _batches(stories):
        yield from summarised_rows(batch)


def _batches(rows: QuerySet[Stored]) -> Iterator[list[Stored]]:
    """By key rather than by cursor, so that a slow download holds nothing open in the database."""
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:BATCH_SIZE]):
        yield batch
        last = batch[-1].pk
