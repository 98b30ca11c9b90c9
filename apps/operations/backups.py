"""Restoring a backup, also under a running desk."""

import time
from contextlib import ExitStack
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from apps.work import locks, presence, queue
from newsdesk.errors import DeskError
from newsdesk.services import dumps, schema

RESTART_PATIENCE_SECONDS = 20


def restore(path: Path, replace: bool) -> Path | None:
    """Make the desk what it was at the backup. Returns where its former contents were saved, if any."""
    if not path.is_file():
        raise DeskError(f"{path}: no such file")
    schema.refuse_newer(dumps.migrations_in(path), str(path), MigrationLoader(None))
    with ExitStack() as held:
        held.enter_context(locks.holding("schema"))
        saved = None
        if _is_in_use():
            if not replace:
                raise DeskError(
                    "This desk already has articles or users. Restore into a new NEWSDESK_DATA folder, "
                    "or add --replace, which backs the desk up first."
                )
            saved = dumps.safety_copy_path("restore")
            dumps.dump(saved)
        # No worker may take work from the restored tables with what it remembers of the former ones.
        for stage in queue.stages():
            held.enter_context(locks.holding(f"claim {stage.name}"))
        dumps.load(path)
        former_workers = {(worker.host, worker.pid) for worker in presence.workers()}
        schema.migrate()
        _wait_until_replaced(former_workers)
    return saved


def _is_in_use() -> bool:
    """Asked in SQL, since the tables may be those of an older or a newer release."""
    tables = {"articles_article", "accounts_user", "articles_source"}
    with connection.cursor() as cursor:
        for table in tables.intersection(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")  # noqa: S608
            if cursor.fetchone():
                return True
    return False


def _wait_until_replaced(former_workers: set[tuple[str, int]]) -> None:
    """Each `serve` notices the restore and starts its processes afresh."""
    deadline = time.monotonic() + RESTART_PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if former_workers.isdisjoint((worker.host, worker.pid) for worker in presence.workers()):
            return
        time.sleep(0.1)
