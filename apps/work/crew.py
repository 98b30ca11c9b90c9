"""The processes that do the work when no desk is running."""

import time
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from django.db import Error

from apps.work import failures, queue
from apps.work.language import prepare_language
from apps.work.turns import take_turn
from newsdesk.errors import DeskError, is_circumstantial, is_disk_full
from newsdesk.processes import Child
from newsdesk.services.database import wait_for_database

IDLE_SECONDS = 0.03


class Crew:
    """One hand for each core at most. The first also has the exclusive stages, and puts them first."""

    def __init__(self) -> None:
        self.complaints, self.complain = Pipe(duplex=False)
        self.hands: dict[int, Child] = {}

    def staff(self, size: int) -> None:
        """Start hands up to this number, and replace those that died."""
        for place in range(max(size, len(self.hands))):
            if place in self.hands and self.hands[place].exit_status() is None:
                continue
            if self.complaints.poll():
                raise DeskError(self.complaints.recv())
            self.hands[place] = Child(f"{__name__}.work", place == 0, self.complain)

    def dismiss(self) -> None:
        while self.hands:
            self.hands.popitem()[1].kill()


def work(is_first: bool, complain: Connection) -> None:
    stages = [stage for stage in queue.stages() if is_first or not stage.exclusive]
    stages.sort(key=lambda stage: not stage.exclusive)
    try:
        prepare_language()
        while True:
            try:
                if not take_turn(stages, inflow_ends=True):
                    time.sleep(IDLE_SECONDS)
            except Error as error:
                if is_disk_full(error) or not is_circumstantial(error):
                    raise
                wait_for_database()
    except Exception as error:  # noqa: BLE001 (the parent reports it)
        complain.send(failures.explain(error))
