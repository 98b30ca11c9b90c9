"""Reads the index."""

from collections.abc import Sequence
from uuid import UUID

import numpy as np
import psycopg
from django.db import connection

from apps.search.engine.matching import Shelf
from apps.search.engine.segments import ENTRY, positions_in
from apps.search.engine.units import key_of
from apps.search.models import Segment

BLOCKS_OF_A_KEY = """
    SELECT segment, block.data FROM unnest(%s::bigint[]) AS segment, LATERAL (
        SELECT data FROM search_block WHERE segment_id = segment AND last_key >= %s ORDER BY last_key LIMIT 1
    ) AS block
"""

# Segments never change, so a process reads each one's entries once.
_shelves: dict[UUID, Shelf] = {}


def current_shelves() -> dict[Shelf, list[int]]:
    """The segments, each with the articles that no longer count in it."""
    global _shelves  # noqa: PLW0603
    removed = dict(Segment.objects.filter(retired=None).values_list("token", "removed"))
    shelves = {token: shelf for token, shelf in _shelves.items() if token in removed}
    unread = Segment.objects.filter(token__in=removed.keys() - shelves.keys())
    for token, pk, entries in unread.values_list("token", "pk", "entries"):
        shelves[token] = Shelf(pk, np.frombuffer(entries, ENTRY))
    _shelves = shelves
    return {shelf: removed[token] for token, shelf in shelves.items()}


def read_positions(unit: str, segment_ids: Sequence[int]) -> dict[int, np.ndarray]:
    key = key_of(unit)
    connection.ensure_connection()
    # Django's own cursors would fetch the blocks as hexadecimal text.
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        cursor.execute(BLOCKS_OF_A_KEY, [list(segment_ids), key], binary=True)
        return {segment: positions_in(block, key) for segment, block in cursor.fetchall()}
