"""Reads the index."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

import numpy as np
import orjson
import psycopg
from django.db import connection

from apps.search.engine.segments import ENTRY, positions_in
from apps.search.engine.units import key_of
from apps.search.engine.waves import Shelf, Wave, in_waves
from apps.search.models import Segment

BLOCKS_OF_A_KEY = """
    SELECT segment, block.data FROM unnest(%s::bigint[]) AS segment, LATERAL (
        SELECT data FROM search_block WHERE segment_id = segment AND last_key >= %s ORDER BY last_key LIMIT 1
    ) AS block
"""


@dataclass(frozen=True)
class _Catalogue:
    shelves: dict[UUID, Shelf]
    waves: list[Wave]


# Segments never change, so a process reads each one's entries once.
_catalogue = _Catalogue({}, [])


def current_waves() -> tuple[list[Wave], dict[int, list[int]]]:
    """The whole index, and for each segment the articles that no longer count in it."""
    global _catalogue  # noqa: PLW0603
    known = _catalogue
    live = list(Segment.objects.filter(retired=None).values_list("token", "pk", "removed"))
    tokens = {token for token, _, _ in live}
    if tokens != known.shelves.keys():
        shelves = {token: shelf for token, shelf in known.shelves.items() if token in tokens}
        unread = Segment.objects.filter(token__in=tokens - shelves.keys())
        for token, pk, entries in unread.values_list("token", "pk", "entries"):
            shelves[token] = Shelf(pk, np.frombuffer(entries, ENTRY))
        known = _catalogue = _Catalogue(shelves, in_waves(shelves.values()))
    return known.waves, {pk: removed for _, pk, removed in live}


def read_positions(unit: str, segment_ids: Sequence[int]) -> dict[int, np.ndarray]:
    key = key_of(unit)
    connection.ensure_connection()
    # Django's own cursors would fetch the blocks as hexadecimal text.
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        cursor.execute(BLOCKS_OF_A_KEY, [id_array(segment_ids), key], binary=True)
        return {segment: positions_in(block, key) for segment, block in cursor.fetchall()}


def id_array(ids: Sequence[int]) -> str:
    """As PostgreSQL spells an array, which is far quicker than having the driver adapt a long list."""
    return "{" + orjson.dumps(ids).decode()[1:-1] + "}"
