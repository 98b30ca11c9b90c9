from apps.articles.services import uploads
from newsdesk.celery import app

SCHEDULE = {
    "sweep imports": {"task": "apps.articles.tasks.sweep_imports", "schedule": 15, "options": {"expires": 15}}
}


@app.task
def read_upload(pk: int) -> None:
    uploads.read(pk)


@app.task
def sweep_imports() -> None:
    uploads.sweep()
