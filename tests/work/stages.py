"""Small stages that leave a trace in the database, for testing the queue."""

import os
import signal
import time

from apps.work.models import Item
from apps.work.queue import announce
from apps.work.stage import Change, Stage

BAD, DEADLY = 13, 666


def stage(name, function="note", follows=Change.ARTICLE_STORED, batch_size=8, **options):
    return Stage(name, follows, f"{__name__}.{function}", batch_size, **options)


def traces(name="note"):
    return sorted(Item.objects.filter(stage=f"trace {name}").values_list("key", flat=True))


def note(keys, name="note"):
    Item.objects.bulk_create(Item(stage=f"trace {name}", key=key, error=str(os.getpid())) for key in keys)


def pass_on(keys):
    note(keys, "pass_on")
    announce(Change.ARTICLE_ANALYSED, keys)


def fragile(keys):
    note(keys)
    if BAD in keys:
        raise ValueError("unlucky")
    if DEADLY in keys:
        os.kill(os.getpid(), signal.SIGKILL)


def slow(keys):
    note(keys)
    time.sleep(0.02)
