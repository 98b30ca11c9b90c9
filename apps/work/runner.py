"""Seeing all waiting work done, by a running desk if there is one and by this command if not."""

import time

from django.db import Error, connection
from django.db.models import Max

from apps.work import locks, queue
from apps.work.crew import Crew
from apps.work.language import prepare_language
from apps.work.locks import HURRY
from apps.work.models import Item
from apps.work.presence import attended_roles
from apps.work.progress import Progress
from apps.work.stage import Change
from apps.work.turns import take_turn
from newsdesk.environment import cores
from newsdesk.errors import is_circumstantial
from newsdesk.services.database import wait_for_database

ITEMS_WORTH_A_PROCESS = 150
QUICKEST_LOOK_SECONDS = 0.02
SLOWEST_LOOK_SECONDS = 0.25


class Run:
    """For a command that stores articles and then waits for their work.

    Enter it before storing, so that analysis has a head start, and call `finish` after.
    """

    def __init__(self) -> None:
        self.crew = Crew()
        self.aside_before = _set_aside()
        self.backlog: dict[str, int] = {}
        # Feeds may never let the queue empty. So we wait for what is there, then for what that gave
        # rise to, and so on for more generations than the pipeline is deep.
        self.generations_left = 2 * len(Change)
        self.newest_awaited = 0

    def __enter__(self) -> "Run":
        if not (connection.in_atomic_block or attended_roles()):
            self.crew.staff(1)
        return self

    def __exit__(self, *_: object) -> None:
        self.crew.dismiss()

    def finish(self, progress: Progress | None = None) -> int:
        """Return when the waiting work and all that follows from it is done.

        `progress` is given the backlog now and then. The result is how many items were set aside.
        """
        if connection.in_atomic_block:
            work_here()  # No other process can see this transaction's work.
        else:
            self.crew.begin_all_stages()
            try:
                self._watch(progress or (lambda backlog: None))
            finally:
                self.crew.dismiss()
                locks.release(HURRY, shared=True)
        return len(_set_aside() - self.aside_before)

    def _watch(self, progress: Progress) -> None:
        start = time.monotonic()
        while True:
            try:
                if self._is_done():
                    progress({})
                    return
                if not self.crew.is_preparing():
                    progress(self.backlog)
                self._see_to_backlog()
            except Error as error:
                if not is_circumstantial(error):
                    raise
                wait_for_database()
            time.sleep(min(QUICKEST_LOOK_SECONDS + (time.monotonic() - start) / 50, SLOWEST_LOOK_SECONDS))

    def _is_done(self) -> bool:
        former, self.backlog = self.backlog, queue.backlog()
        if self.backlog != former:
            self.crew.deaths_in_a_row = 0
        if not self.crew.hands and not queue.waiting().filter(pk__lte=self.newest_awaited).exists():
            self.generations_left -= 1
            self.newest_awaited = Item.objects.aggregate(newest=Max("id", default=0))["newest"]
        return not self.backlog or self.generations_left < 0

    def _see_to_backlog(self) -> None:
        with_work = [stage for stage in queue.stages() if stage.name in self.backlog]
        queues = {stage.queue for stage in with_work}
        if self.crew.hands or not queues <= attended_roles():
            shareable = sum(self.backlog[stage.name] for stage in with_work if not stage.exclusive)
            self.crew.staff(min(cores(), 1 + shareable // ITEMS_WORTH_A_PROCESS))
        elif not locks.is_held(HURRY):
            locks.acquire(HURRY, shared=True)
            queue.nudge(queues)


def finish(progress: Progress | None = None) -> int:
    """`Run.finish` with no head start."""
    return Run().finish(progress)


def work_here(raising: bool = False) -> None:
    """Do all waiting work in this process. With `raising`, a stage's error is the caller's."""
    if queue.waits():
        prepare_language()
    while take_turn(queue.stages(), inflow_ends=True, raising=raising):
        pass


def _set_aside() -> set[tuple[str, int]]:
    return set(queue.set_aside().values_list("stage", "key"))
