import time

from newsdesk.celery import app

MERGING_SECONDS = 10

SCHEDULE = {
    "merge the search index": {"task": "apps.search.tasks.merge", "schedule": 60, "options": {"expires": 60}},
    "tidy the search index": {
        "task": "apps.search.tasks.tidy",
        "schedule": 3600,
        "options": {"expires": 3600},
    },
}


@app.task
def merge() -> None:
    from apps.search.services import indexing

    deadline = time.monotonic() + MERGING_SECONDS
    while time.monotonic() < deadline and indexing.merge_once():
        pass
    indexing.delete_retired()


@app.task
def tidy() -> None:
    from apps.search.services import indexing

    indexing.tidy()
