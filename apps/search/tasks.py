from newsdesk.celery import app

SCHEDULE = {
    "merge the search index": {"task": "apps.search.tasks.merge", "schedule": 60, "options": {"expires": 60}},
    "tidy the search index": {
        "task": "apps.search.tasks.tidy",
        "schedule": 3600,
        "options": {"expires": 3600},
    },
}


@app.task(queue="analysis")
def merge() -> None:
    from apps.search.services import indexing

    indexing.merge_once()
    indexing.delete_retired()


@app.task(queue="analysis")
def tidy() -> None:
    from apps.search.services import indexing

    indexing.tidy()
