"""Finds the questions worth asking among the linker's doubts."""

from collections.abc import Collection

from django.db import connection

from apps.accounts.models import User
from apps.review.engine.questions import Question, best_independent

LATEST = 60_000
"""Only so many of the newest doubts of each sort are looked at, however large the archive."""
CANDIDATES = 40

# A question is settled if a standing judgement, or this analyst's skip, has an article on each side.
SETTLED = """
WITH settled AS MATERIALIZED (
    SELECT said.article_id, said.other_id, said.same, one.story_id story, two.story_id other
    FROM (
        SELECT article_id, other_id, same FROM review_judgement
        JOIN review_correction ON review_correction.id = correction_id WHERE undone IS NULL
        UNION ALL
        SELECT article_id, other_id, NULL FROM review_reply WHERE user_id = %(user)s AND correction_id IS NULL
    ) said
    JOIN stories_membership one ON one.article_id = said.article_id
    JOIN stories_membership two ON two.article_id = said.other_id
)
"""

APART = """
SELECT one.central_id, two.central_id, ARRAY[one.id, two.id], '{}'::bigint[],
    ARRAY[one.article_count, two.article_count], probability, features
FROM stories_relation relation
JOIN stories_story one ON one.id = relation.story_id JOIN stories_story two ON two.id = relation.other_id
WHERE relation.id > (SELECT max(id) FROM stories_relation) - %(latest)s
    AND one.article_count > 0 AND two.article_count > 0 AND NOT (one.irrelevant OR two.irrelevant)
    AND one.id <> ALL(%(busy)s) AND two.id <> ALL(%(busy)s)
    AND (one.id, two.id) NOT IN (
        SELECT least(story, other), greatest(story, other) FROM settled WHERE same IS NOT TRUE
    )
ORDER BY probability / (1.0 / one.article_count + 1.0 / two.article_count) DESC, one.id, two.id
LIMIT %(count)s
"""


def next_questions(user: User, count: int, busy: Collection[int] = ()) -> list[Question]:
    """The questions expected to mend most, leaving out those about the `busy` stories."""
    values = {"user": user.pk, "busy": list(busy), "latest": LATEST, "count": CANDIDATES}
    with connection.cursor() as cursor:
        cursor.execute(SETTLED + APART, values)
        return best_independent([Question(*row) for row in cursor.fetchall()], count)
