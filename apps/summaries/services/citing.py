"""Finds where an analyst's lines stand in the articles."""

from collections.abc import Collection, Iterable, Sequence

from django.db import connection

from apps.articles.models import Article
from apps.stories.models import Membership
from apps.summaries.engine.versions import Sentence
from apps.summaries.models import Edit

_FIRST_TO_SAY = f"""
    SELECT DISTINCT ON (line) line, article.id
    FROM {Membership._meta.db_table} AS member
    JOIN {Article._meta.db_table} AS article ON article.id = member.article_id
    JOIN unnest(%(lines)s::text[]) AS line ON strpos(article.text, line) > 0 OR article.title = line
    WHERE member.story_id = %(story)s
    ORDER BY line, article.id = ANY(%(favoured)s::bigint[]) DESC,
        member.reprint_of_id IS NULL DESC, member.moment
"""  # noqa: S608


def articles_saying(story_id: int, lines: Sequence[str], favoured: Collection[int]) -> dict[str, int]:
    """For each line that stands verbatim in the story, a favoured article that has it, or else the first."""
    with connection.cursor() as cursor:
        cursor.execute(_FIRST_TO_SAY, {"lines": list(lines), "story": story_id, "favoured": list(favoured)})
        return dict(cursor.fetchall())


def sentences_of(edits: Iterable[Edit]) -> dict[int, list[Sentence]]:
    """By edit. A line loses its citation when its article is removed or no longer says it."""
    edits = list(edits)
    cited = Article.objects.filter(pk__in={pk for edit in edits for pk in edit.cited if pk})
    articles: dict[int | None, tuple[str, str]] = {
        pk: (title, text) for pk, title, text in cited.values_list("pk", "title", "text")
    }

    def located(line: str, pk: int | None) -> Sentence:
        title, text = articles.get(pk, ("", ""))
        if line in text:
            return Sentence(line, pk, text.index(line))
        return Sentence(line, pk if line == title else None, None)

    return {edit.pk: list(map(located, edit.lines, edit.cited)) for edit in edits}
