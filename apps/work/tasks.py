import time

from apps.work import queue
from apps.work.turns import take_turn
from newsdesk.celery import app
from newsdesk.processes import give_back_memory

LONGEST_DRAIN_SECONDS = 10

SCHEDULE = {"sweep": {"task": "apps.work.tasks.sweep", "schedule": 3, "options": {"expires": 3}}}


@app.task
def drain(name: str) -> None:
    """Work through the stages of one Celery queue, giving way now and then to its other tasks."""
    stages = [stage for stage in queue.stages() if stage.queue == name]
    deadline = time.monotonic() + LONGEST_DRAIN_SECONDS
    worked = False
    while time.monotonic() < deadline and take_turn(stages, on_full=lambda: queue.nudge({name})):
        worked = True
    if worked:
        sweep()  # What was done may have been all that another stage waited for.
        give_back_memory()


@app.task
def sweep() -> None:
    """Wake every queue that has work, such as what a dead worker or a lost message left."""
    waits = queue.waits()
    queue.nudge({stage.queue for stage in queue.stages() if stage.name in waits})
