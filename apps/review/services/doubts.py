"""Finds the questions worth asking among the linker's doubts."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django.db import connection

from apps.accounts.models import User
from apps.review.engine.questions import Question, best_independent, calibrated
from apps.review.models import Doubt, Reply
from apps.stories.models import Membership

LATEST = 40_000
"""Only so many of the newest doubts of each sort are looked at, however large the archive."""
CANDIDATES = 150
ANSWERS_REMEMBERED = 100
SURE = 0.97

# What standing corrections, and this analyst's skips, have said of pairs of articles.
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
), kept AS (
    SELECT one.story_id story, two.story_id other, part, probability, doubt.features FROM review_doubt doubt
    JOIN stories_membership one ON one.article_id = doubt.article_id
    JOIN stories_membership two ON two.article_id = doubt.other_id
    WHERE doubt.id > (SELECT max(id) FROM review_doubt) - %(latest)s
), askable AS NOT MATERIALIZED (
    SELECT id, article_count size, reviewed FROM stories_story story
    WHERE article_count > 0 AND NOT irrelevant AND story.group = '' AND id <> ALL(%(busy)s::bigint[])
)
"""

APART = """
SELECT ARRAY[one.id, two.id], '{}'::bigint[], features, probability
FROM (
    SELECT story_id story, other_id other, probability, features FROM stories_relation
    WHERE id > (SELECT max(id) FROM stories_relation) - %(latest)s
    UNION ALL
    SELECT least(story, other), greatest(story, other), probability, features FROM kept
    WHERE part = '{}' AND story <> other
) doubt
JOIN askable one ON one.id = story JOIN askable two ON two.id = other
WHERE (%(only)s::bigint[] IS NULL OR story = ANY(%(only)s::bigint[]) OR other = ANY(%(only)s::bigint[]))
    AND (story, other) NOT IN (
        SELECT least(story, other), greatest(story, other) FROM settled WHERE same IS NOT TRUE
    )
ORDER BY probability / (1.0 / one.size + 1.0 / two.size) DESC, story, other LIMIT %(count)s
"""

# An article that came in with others has their confidence, and is asked about with them, as a seam.
INSIDE = """
SELECT ARRAY[story], part, features, probability
FROM (
    SELECT story_id story, articles part, probability, features FROM stories_seam
    WHERE id > (SELECT max(id) FROM stories_seam) - %(latest)s
    UNION ALL
    SELECT story_id, ARRAY[article_id], confidence, features
    FROM (
        SELECT story_id, article_id, confidence, features,
            count(*) OVER (PARTITION BY story_id, confidence) alike
        FROM stories_membership
        WHERE confidence < %(sure)s
            AND article_id > (SELECT max(article_id) FROM stories_membership) - %(latest)s
    ) member
    WHERE alike <= 2
        AND NOT EXISTS (
            SELECT FROM stories_seam WHERE story_id = member.story_id AND probability = confidence
        )
    UNION ALL
    SELECT story, part, probability, features FROM kept WHERE part <> '{}' AND story = other
) doubt
JOIN askable ON askable.id = story
WHERE probability < %(sure)s AND cardinality(part) < size AND NOT reviewed
    AND (%(only)s::bigint[] IS NULL OR story = ANY(%(only)s::bigint[]))
    AND NOT EXISTS (
        SELECT FROM settled WHERE settled.story = doubt.story AND settled.other = doubt.story
            AND same IS NOT FALSE AND (article_id = ANY(part)) <> (other_id = ANY(part))
    )
ORDER BY (1 - probability) * cardinality(part) * (size - cardinality(part)) / size DESC, story, part
LIMIT %(count)s
"""


def next_questions(user: User, count: int, busy: Collection[int] = ()) -> list[Question]:
    """The questions expected to mend most, leaving out those about the `busy` stories."""
    return best_independent(calibrated(open_questions(user, busy), _latest_answers()), count)


def open_questions(
    user: User | None, busy: Collection[int] = (), only: list[int] | None = None, most: int = CANDIDATES
) -> list[Question]:
    """Up to `most` of each sort, by the linker's own probabilities."""
    values: dict[str, Any] = {"user": user and user.pk, "busy": list(busy), "only": only, "count": most}
    with connection.cursor() as cursor:
        cursor.execute(f"{SETTLED} ({APART}) UNION ALL ({INSIDE})", values | {"latest": LATEST, "sure": SURE})
        doubts = cursor.fetchall()

    members = defaultdict(list)
    concerned = Membership.objects.filter(story__any={story for stories, *_ in doubts for story in stories})
    for article, story in concerned.order_by("-centrality", "pk").values_list("pk", "story"):
        members[story].append(article)
    questions = []
    for stories, part, features, probability in doubts:
        one, other, leaving = members[stories[0]], members[stories[-1]], set(part)
        if leaving:
            one, other = [pk for pk in one if pk in leaving], [pk for pk in other if pk not in leaving]
        if one and other:
            sizes = [len(one), len(other)]
            questions.append(
                Question(
                    one[0], other[0], stories, one if part else [], sizes, features, probability, probability
                )
            )
    return questions


def preserve(story_ids: list[int]) -> None:
    """Keeps the open questions about stories that an answer is about to pin."""
    Doubt.objects.bulk_create(
        (
            Doubt(
                article_id=question.article,
                other_id=question.other,
                part=question.part,
                probability=question.probability,
                features=question.features,
            )
            for question in open_questions(None, only=story_ids)
        ),
        ignore_conflicts=True,
    )


def _latest_answers() -> list[tuple[Question, bool]]:
    """Each with the stories that its articles are in now."""
    replies = Reply.objects.filter(correction__isnull=False, correction__undone=None).order_by("-pk")
    rows = replies.values_list(
        "question", "correction__judgements__same", "article__membership__story", "other__membership__story"
    )
    return [
        (replace(Question(**question), stories=stories), same)
        for question, same, *stories in rows[:ANSWERS_REMEMBERED]
    ]
