"""Seeing all waiting work done, by a running desk if there is one and by this command if not."""

import time

from django.db import Error, connection
from django.db.models import Max

from apps.work import locks, queue
from apps.work.crew import Crew
from apps.work.language import prepare_language
from apps.work.models import Item
from apps.work.presence import attended_roles
from apps.work.progress import Progress
from apps.work.turns import HURRY, take_turn
from newsdesk.errors import is_circumstantial
from newsdesk.processes import cores
from newsdesk.services.database import wait_for_database

ITEMS_WORTH_A_PROCESS = 150
QUICKEST_LOOK_SECONDS = 0.02
SLOWEST_LOOK_SECONDS = 0.25


def finish(progress: Progress | None = None) -> int:
    """Return when the waiting work and all that follows from it is done.

    `progress` is given the backlog by stage now and then. The result is how many items were set aside.
    """
    aside_before = set(queue.set_aside().values_list("stage", "key"))
    if connection.in_atomic_block:
        work_here()  # No other process can see this transaction's work.
    else:
        _watch(progress or (lambda backlog: None))
    return len(set(queue.set_aside().values_list("stage", "key")) - aside_before)


def work_here(raising: bool = False) -> None:
    """Do all waiting work in this process. With `raising`, a stage's error is the caller's."""
    if queue.waits():
        prepare_language()
    while take_turn(queue.stages(), inflow_ends=True, raising=raising):
        pass


def _watch(progress: Progress) -> None:
    crew = Crew()
    # Feeds may never let the queue empty. So wait for what is there, then for what that gave rise to,
    # and so on for more generations than the pipeline is deep.
    generations_left = 3 * len(queue.stages())
    newest = 0
    start = time.monotonic()
    try:
        while True:
            try:
                backlog = queue.backlog()
                progress(backlog)
                if not backlog:
                    return
                if not queue.waiting().filter(pk__lte=newest).exists():
                    if generations_left <= 0 and not crew.hands:
                        return
                    generations_left -= 1
                    newest = Item.objects.aggregate(newest=Max("id", default=0))["newest"]
                _see_to(backlog, crew)
            except Error as error:
                if not is_circumstantial(error):
                    raise
                wait_for_database()
            time.sleep(min(QUICKEST_LOOK_SECONDS + (time.monotonic() - start) / 50, SLOWEST_LOOK_SECONDS))
    finally:
        crew.dismiss()
        locks.release(HURRY, shared=True)


def _see_to(backlog: dict[str, int], crew: Crew) -> None:
    with_work = [stage for stage in queue.stages() if stage.name in backlog]
    queues = {stage.queue for stage in with_work}
    if not crew.hands and queues <= attended_roles():
        if not locks.is_held(HURRY):
            locks.acquire(HURRY, shared=True)
            queue.nudge(queues)
        return
    shareable = sum(backlog[stage.name] for stage in with_work if not stage.exclusive)
    crew.staff(min(cores(), 1 + shareable // ITEMS_WORTH_A_PROCESS))
