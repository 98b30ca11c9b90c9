"""Copying the whole database to a file and back, with PostgreSQL's own programs."""

import os
import subprocess
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from django.db import connection
from psycopg.conninfo import make_conninfo

from newsdesk.errors import DeskError
from newsdesk.paths import data_folder
from newsdesk.services.folders import make_folder
from newsdesk.services.programs import install_programs, program

# Taking every table at once can meet a request that holds some. We retry sooner than its deadlock check.
DROP_TABLES = """
SET client_min_messages = warning;
BEGIN;
DO $$
DECLARE
    tables text := (SELECT string_agg(quote_ident(tablename), ',')
                    FROM pg_tables WHERE schemaname = 'public');
BEGIN
    SET LOCAL lock_timeout = '300ms';
    WHILE tables IS NOT NULL LOOP
        BEGIN
            EXECUTE 'DROP TABLE ' || tables || ' CASCADE';
            EXIT;
        EXCEPTION WHEN lock_not_available OR deadlock_detected THEN
            PERFORM pg_sleep(0.2);
        END;
    END LOOP;
END $$;
CREATE EXTENSION IF NOT EXISTS vector;
"""


def safety_copy_path(occasion: str) -> Path:
    folder = data_folder() / "backups"
    make_folder(folder, 0o700)
    return folder / f"before-{occasion}-{datetime.now(UTC):%Y%m%d-%H%M%S}.dump"


def dump(path: Path) -> None:
    """One consistent snapshot. The file appears whole or not at all, and only its owner can read it."""
    options = ["--format=custom", "--compress=zstd", "--exclude-extension=vector", _address()]
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            _run("pg_dump", [f"--file={draft}", *options], f"Could not write the backup {path}")
            draft.replace(path)
    except OSError as error:
        raise DeskError(f"Could not write the backup {path}: {error.strerror}") from error


def migrations_in(path: Path) -> set[tuple[str, str]]:
    problem = f"{path} is not a backup of Newsdesk"
    script = _run("pg_restore", ["--data-only", "--table=django_migrations", "--file=-", str(path)], problem)
    rows = [line.split("\t") for line in script.splitlines() if "\t" in line]
    if not any(row[1] == "work" for row in rows):
        raise DeskError(problem)
    return {(row[1], row[2]) for row in rows}


def load(path: Path) -> None:
    """Replace all tables in one transaction, which is committed only if the whole file could be read."""
    session = [program("psql"), "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", _address()]
    options = ["--clean", "--if-exists", "--no-owner", "--no-privileges", "--no-comments", "--file=-"]
    with tempfile.TemporaryFile("w+") as complaints:
        with subprocess.Popen(
            session, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=complaints, env=_environment()
        ) as psql:
            assert psql.stdin is not None
            psql.stdin.write(DROP_TABLES.encode())
            psql.stdin.flush()
            reader = subprocess.run(
                [program("pg_restore"), *options, str(path)],
                stdout=psql.stdin,
                stderr=complaints,
                check=False,
            )
            psql.communicate(b"" if reader.returncode else b"COMMIT;\nANALYZE;\n")
        if reader.returncode or psql.returncode:
            complaints.seek(0)
            raise DeskError(f"Could not restore {path}, and nothing was changed: {complaints.read().strip()}")


def _run(name: str, arguments: list[str], problem: str) -> str:
    install_programs()
    command = [program(name), *arguments]
    done = subprocess.run(command, capture_output=True, text=True, env=_environment(), check=False)
    if done.returncode:
        raise DeskError(f"{problem}: {done.stderr.strip()}")
    return done.stdout


def _address() -> str:
    """Without the password, since anyone on the machine can read a command line."""
    parameters = connection.get_connection_params()
    plain = {name: value for name, value in parameters.items() if isinstance(value, str | int)}
    plain.pop("password", None)
    return f"--dbname={make_conninfo('', **plain)}"


def _environment() -> dict[str, str]:
    password = connection.settings_dict["PASSWORD"]
    return {**os.environ, "PGPASSWORD": password} if password else dict(os.environ)
