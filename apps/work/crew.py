"""The processes that do the work when no desk is running."""

import time
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from django.db import Error

from apps.work import failures, queue
from apps.work.language import prepare_language
from apps.work.stage import Change
from apps.work.turns import take_turn
from newsdesk.errors import DeskError, is_circumstantial, is_disk_full
from newsdesk.processes import Child
from newsdesk.services.database import wait_for_database

IDLE_SECONDS = 0.03
MOST_DEATHS_IN_A_ROW = 30
"""More than it takes to halve the largest batch down to its one deadly item."""


class Crew:
    """One hand for each core at most. The first also has the exclusive stages, and puts them first.

    Until `begin_all_stages` the hands only analyse, so that no result depends on how fast a file is read.
    """

    def __init__(self) -> None:
        self.complaints, self.complain = Pipe(duplex=False)
        self.all_stored, self.say_all_stored = Pipe(duplex=False)
        self.prepared, self.say_prepared = Pipe(duplex=False)
        self.hands: dict[int, Child] = {}
        self.deaths_in_a_row = 0

    def begin_all_stages(self) -> None:
        self.say_all_stored.send(True)  # Never read, so every hand sees it, later ones too.

    def is_preparing(self) -> bool:
        """On a first run the hands download the model, and show their own progress."""
        return bool(self.hands) and not self.prepared.poll()

    def staff(self, size: int) -> None:
        """Start hands up to this number, and replace those that died."""
        for place in range(max(size, len(self.hands))):
            if place in self.hands:
                if (status := self.hands[place].exit_status()) is None:
                    continue
                self._mourn(status)
            self.hands[place] = Child(
                f"{__name__}.work", place == 0, self.all_stored, self.say_prepared, self.complain
            )

    def dismiss(self) -> None:
        while self.hands:
            self.hands.popitem()[1].kill()

    def _mourn(self, status: int) -> None:
        if self.complaints.poll():
            raise DeskError(self.complaints.recv())
        self.deaths_in_a_row += 1
        if self.deaths_in_a_row > MOST_DEATHS_IN_A_ROW:
            raise DeskError(
                f"The working processes keep dying (status {status}), perhaps for lack of memory. "
                "Nothing stored is lost: try again with NEWSDESK_WORKERS=1."
            )


def work(is_first: bool, all_stored: Connection, say_prepared: Connection, complain: Connection) -> None:
    stages = [stage for stage in queue.stages() if is_first or not stage.exclusive]
    stages.sort(key=lambda stage: not stage.exclusive)
    early = [stage for stage in stages if stage.follows == Change.ARTICLE_STORED and not stage.exclusive]
    try:
        prepare_language()
        say_prepared.send(True)
        while True:
            try:
                if not take_turn(stages if all_stored.poll() else early, inflow_ends=True):
                    time.sleep(IDLE_SECONDS)
            except Error as error:
                if is_disk_full(error) or not is_circumstantial(error):
                    raise
                wait_for_database()
    except Exception as error:  # noqa: BLE001 (the parent reports it)
        complain.send(failures.explain(error))
