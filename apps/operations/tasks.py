from apps.operations import retention
from newsdesk import environment
from newsdesk.celery import app

SCHEDULE = {"prune": {"task": "apps.operations.tasks.prune", "schedule": 3600, "options": {"expires": 3600}}}


@app.task
def prune() -> None:
    if days := environment.retention_days():
        retention.prune(days)
