"""Following merges backwards, for what hangs on a story that has gone into another."""

from collections.abc import Iterable

from django.db import connection

_ABSORBED = """
    WITH RECURSIVE absorbed (id, survivor) AS (
        SELECT id, id FROM unnest(%s::bigint[]) AS id
        UNION
        SELECT story.id, survivor FROM stories_story story JOIN absorbed ON story.merged_into_id = absorbed.id
    )
    SELECT id, survivor FROM absorbed
"""


def survivors(story_ids: Iterable[int]) -> dict[int, int]:
    """For these stories and all that were merged into them, at any remove, the one that stands for each."""
    with connection.cursor() as cursor:
        cursor.execute(_ABSORBED, [list(story_ids)])
        return dict(cursor.fetchall())
