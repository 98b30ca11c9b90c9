"""The processes that do the work when no desk is running."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

import django
from django.db import Error, connections

from newsdesk.errors import DeskError

IDLE_SECONDS = 0.03


class Crew:
    """One hand for each core at most. The first also has the exclusive stages, and puts them first."""

    def __init__(self) -> None:
        self.complaints, self.complain = multiprocessing.Pipe(duplex=False)
        self.hands: dict[int, BaseProcess] = {}

    def staff(self, size: int) -> None:
        """Start hands up to this number, and replace those that died."""
        if self.complaints.poll():
            raise DeskError(self.complaints.recv())
        # Forking starts at once, but is unsafe on macOS and after the model has run.
        can_fork = sys.platform == "linux" and "onnxruntime" not in sys.modules
        context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
        for place in range(max(size, len(self.hands))):
            if place not in self.hands or not self.hands[place].is_alive():
                connections.close_all()  # A child must not share ours.
                self.hands[place] = context.Process(target=_work, args=(place == 0, self.complain))
                self.hands[place].start()

    def dismiss(self) -> None:
        for hand in self.hands.values():
            hand.kill()
        for hand in self.hands.values():
            hand.join()
        self.hands.clear()


def _work(is_first: bool, complain: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    threading.Thread(target=_die_with_parent, daemon=True).start()
    django.setup()
    from apps.work import failures, queue
    from apps.work.turns import take_turn
    from newsdesk.services.database import wait_for_database

    stages = [stage for stage in queue.stages() if is_first or not stage.exclusive]
    stages.sort(key=lambda stage: not stage.exclusive)
    try:
        while True:
            try:
                if not take_turn(stages, inflow_ends=True):
                    time.sleep(IDLE_SECONDS)
            except Error as error:
                if failures.is_disk_full(error) or not failures.is_circumstantial(error):
                    raise
                wait_for_database()
    except Exception as error:  # noqa: BLE001 (the parent reports it)
        complain.send(failures.explain(error))


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([parent.sentinel])
    os._exit(1)
