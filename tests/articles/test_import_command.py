import json

import pytest
from django.core.management import CommandError, call_command

from apps.articles.models import Article, Import
from newsdesk.errors import DeskError


def test_a_dry_run_prints_the_good_rows_and_needs_no_desk(desk):
    path = desk.write([{"title": "港口开放", "published": "2024年3月5日", "event": "x"}, {}])
    done = desk.run("import", path, "--dry-run", "--group-by", "event", check=False)
    (printed,) = map(json.loads, done.stdout.splitlines())
    assert (printed["title"], printed["published"], printed["group"]) == ("港口开放", "2024-03-05", "x")
    assert (done.returncode, f"{path}, line 2" in done.stderr) == (1, True)
    assert not list(desk.data.rglob("PG_VERSION"))


def test_refusals_fail_the_command_but_known_rows_and_unknown_dates_do_not(db, tmp_path, capsys):
    good, bad = tmp_path / "good.csv", tmp_path / "bad.csv"
    good.write_text("title,date\nThe port opens again,31.02.2024\n")
    bad.write_text("title,date\n,2024-03-05\nThe rain stops at last,\n")
    call_command("import", good)
    with pytest.raises(DeskError):
        call_command("import", good, bad)
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "bad.csv, line 2: it has neither a title nor a text" in printed.err
    assert "1 added, 0 updated, 1 already stored, 1 refused." in printed.err
    assert [origin.articles.count() for origin in Import.objects.all()] == [1, 1]
    assert Article.objects.filter(membership__isnull=False).count() == 2


@pytest.mark.parametrize("option", ["--encoding=rot13", "--time-zone=Mars", "--column=colour=x"])
def test_a_wrong_option_is_explained(option):
    with pytest.raises(CommandError, match=r"Try|FIELD"):
        call_command("import", "news.csv", option)
