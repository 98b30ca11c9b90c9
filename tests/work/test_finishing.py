import pytest

from apps.work import batches, queue
from apps.work.models import Item
from apps.work.runner import finish
from apps.work.stage import Change
from tests.work.stages import BAD, DEADLY, stage, traces

pytestmark = pytest.mark.django_db(transaction=True)


def test_every_key_goes_through_every_stage_once_on_all_cores(use_stages, monkeypatch):
    monkeypatch.setenv("NEWSDESK_WORKERS", "2")
    use_stages(
        stage("first", "pass_on", batch_size=50),
        stage("second", follows=Change.ARTICLE_ANALYSED, batch_size=50, exclusive=True, pause_seconds=600),
    )
    queue.announce(Change.ARTICLE_STORED, range(400))
    reports = []

    assert finish(reports.append) == 0

    assert traces("pass_on") == traces() == list(range(400))
    assert len(set(Item.objects.filter(stage="trace note").values_list("error"))) == 1, "one process"
    assert (reports[0], reports[-1]) == ({"first": 400}, {})


def test_only_the_keys_that_fail_or_kill_their_process_are_set_aside(use_stages):
    use_stages(stage("fragile", "fragile"))
    innocent = [*range(10), *range(14, 20), 700, 701]
    queue.announce(Change.ARTICLE_STORED, [*innocent, BAD, DEADLY])

    assert finish() == 2

    assert traces() == innocent
    aside = dict(Item.objects.filter(set_aside=True).values_list("key", "error"))
    assert aside == {BAD: "ValueError: unlucky", DEADLY: batches.DIED}
