"""Fixtures for all tests. `db` and `transactional_db` are pytest-django's, on real private servers."""

import pytest
from django.db import connection

from apps.work.runner import work_here
from benchmarks.desks import temporary_desk
from newsdesk.services.desk import open_desk

pytest_plugins = ["tests.browser", "tests.users"]


@pytest.fixture(scope="session")
def django_db_setup(django_db_blocker):
    desk = open_desk()
    with django_db_blocker.unblock():
        desk.__enter__()
        with connection.cursor() as cursor:
            cursor.execute("ALTER SYSTEM SET fsync = off")
            cursor.execute("SELECT pg_reload_conf()")
    yield
    with django_db_blocker.unblock():
        desk.__exit__(None, None, None)


@pytest.fixture
def run_pipeline(db):
    """A function that does all waiting work in this process, and raises what a stage raises."""
    return lambda: work_here(raising=True)


@pytest.fixture
def desk():
    """A separate, empty desk, driven through the `newsdesk` command."""
    with temporary_desk() as desk:
        yield desk


@pytest.fixture(scope="module")
def served_desk():
    """A separate desk under `newsdesk serve`, shared by the tests of one file."""
    with temporary_desk() as desk, desk.serve():
        yield desk
