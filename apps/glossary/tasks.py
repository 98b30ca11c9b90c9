from django.db import transaction

from apps.glossary.services import rereading
from newsdesk.celery import app

SCHEDULE = {"reread articles": {"task": "apps.glossary.tasks.reread_articles", "schedule": 30}}


@app.task
def reread_articles() -> None:
    with transaction.atomic():
        rereading.reread_articles()
