"""PostgreSQL's advisory locks, by name. The database drops them when their connection ends."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connection

KEY = "hashtextextended(%s, 0)"
HURRY = "someone waits for all work"
"""Held by an import. It lifts the stages' pauses."""


def acquire(name: str, shared: bool = False) -> None:
    _ask("pg_advisory_lock_shared" if shared else "pg_advisory_lock", name)


def try_acquire(name: str) -> bool:
    return bool(_ask("pg_try_advisory_lock", name))


def release(name: str, shared: bool = False) -> None:
    with suppress(Error):  # A lost connection has lost its locks.
        _ask("pg_advisory_unlock_shared" if shared else "pg_advisory_unlock", name)


@contextmanager
def holding(name: str, shared: bool = False) -> Iterator[None]:
    acquire(name, shared)
    try:
        yield
    finally:
        release(name, shared)


def is_held(name: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database"  # noqa: S608
            " WHERE datname = current_database() AND locktype = 'advisory'"
            f" AND (classid::bigint << 32 | objid::bigint) = {KEY}",
            [name],
        )
        return cursor.fetchone() is not None


def _ask(function: str, name: str) -> object:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}({KEY})", [name])
        return cursor.fetchone()[0]
