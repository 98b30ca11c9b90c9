from celery.worker import state

from apps.feeds.services import health
from newsdesk.celery import app

SCHEDULE = {
    "collect": {"task": "apps.feeds.tasks.collect", "schedule": 5, "options": {"expires": 5}},
    "learn habits": {"task": "apps.feeds.tasks.learn_habits", "schedule": 600, "options": {"expires": 600}},
}


@app.task
def collect() -> None:
    from apps.feeds.services import collector

    collector.collect(should_stop=lambda: state.should_stop is not None or state.should_terminate is not None)


@app.task
def learn_habits() -> None:
    health.learn_habits()
