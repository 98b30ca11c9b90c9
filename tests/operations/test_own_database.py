import pytest
from django.db import connection

from newsdesk import environment


@pytest.mark.parametrize(("encoding", "advice"), [("UTF8", "CREATE EXTENSION vector"), ("LATIN1", "'UTF8'")])
def test_an_unfit_database_is_refused_with_what_to_do(transactional_db, desk, encoding, advice):
    name = f"plain_{encoding.lower()}"
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE USER {name}")
        cursor.execute(
            f"CREATE DATABASE {name} OWNER {name} TEMPLATE template0 LOCALE_PROVIDER libc ENCODING {encoding}"
        )
    server = environment.database_url().partition("@")[2].rpartition("/")[0]
    desk.env["DATABASE_URL"] = f"postgresql://{name}@{server}/{name}"

    done = desk.run("clearsessions", check=False)

    assert done.returncode == 1
    assert done.stderr.startswith("The database at DATABASE_URL")
    assert advice in done.stderr
