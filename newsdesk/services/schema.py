"""Bringing the database's schema up to this release."""

import sys

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import NotSupportedError, ProgrammingError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from apps.work import locks
from newsdesk.errors import DeskError
from newsdesk.services.dumps import dump, safety_copy_path


def bring_up_to_date() -> None:
    """Migrate after taking a backup, and refuse data that a newer release has written."""
    if not _is_behind():
        return
    with locks.holding("schema"):
        if not _is_behind():  # Another command may have been first.
            return
        if MigrationLoader(connection).applied_migrations:
            backup = safety_copy_path("upgrade")
            sys.stderr.write(f"Upgrading the database, after a backup to {backup}\n")
            dump(backup)
        migrate()


def migrate() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        if (encoding := cursor.fetchone()[0]) != "UTF8":
            raise DeskError(f"The database at DATABASE_URL is in {encoding}. Create it with ENCODING 'UTF8'.")
        try:
            cursor.execute("CREATE EXTENSION IF NOT EXISTS vector")
        except (NotSupportedError, ProgrammingError) as error:
            raise DeskError(
                "The database at DATABASE_URL needs pgvector. Install that on its server, and run "
                f"CREATE EXTENSION vector in the database as a superuser.\n{error}"
            ) from error
    call_command("migrate", verbosity=0, skip_checks=True)


def refuse_newer(applied: set[tuple[str, str]], what: str, loader: MigrationLoader) -> None:
    libraries = {app.label for app in apps.get_app_configs() if app.name not in settings.DESK_APPS}
    unknown = sorted(
        f"{app}.{name}" for app, name in applied - loader.disk_migrations.keys() if app not in libraries
    )
    if unknown:
        raise DeskError(
            f"{what} was written by a newer release of Newsdesk (it has the migration {unknown[0]}). "
            "Install that release, or restore a backup from before the upgrade. Nothing was changed."
        )


def database_identity() -> int | None:
    """A number that changes when the tables are replaced by a restore."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT to_regclass('django_migrations')::oid")
        return cursor.fetchone()[0]


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    refuse_newer(set(executor.loader.applied_migrations), "This desk", executor.loader)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
