"""Celery's workers and scheduler."""

import os
import socket
import warnings

from celery.beat import Scheduler, Service
from celery.exceptions import SecurityWarning

from apps.work.presence import attend
from newsdesk.celery import app, schedule

PIPELINE_QUEUES = ("analysis", "link")
"""Their work is computing: a process runs one task at a time, and yields the processor to pages."""
THREADS = {"collect": 4, "interactive": 4}
"""These mostly wait, for the network or the database."""
QUEUES = (*PIPELINE_QUEUES, *THREADS)
NICENESS = 5


def run_worker(queue: str) -> None:
    if queue in PIPELINE_QUEUES:
        os.nice(NICENESS)
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # `serve` has run them.
    # Running as root is the user's choice, and messages are JSON, never pickles.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Celery prints farewells there; errors go to the log.
    attend(queue)
    worker = app.Worker(
        hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
        queues=[queue],
        pool_cls="threads" if queue in THREADS else "solo",
        concurrency=THREADS.get(queue, 1),
        loglevel="WARNING",
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    worker.start()


def run_scheduler() -> None:
    attend("scheduler")
    app.conf.beat_schedule = schedule()
    # Kept in memory: the tasks themselves ask the database what is due, and a kill can spoil no file.
    Service(app, scheduler_cls=Scheduler).start()
