from django.db import transaction
from django.db.models import Count, F

from apps.topics.models import Level, Topic
from newsdesk.celery import app

SCHEDULE = {"recount topics": {"task": "apps.topics.tasks.recount_topics", "schedule": 900}}


@app.task
def recount_topics() -> None:
    """A deleted story announces nothing, so its topic is found by its count."""
    from apps.topics.services.links import lock_topics
    from apps.topics.services.refreshing import refresh_topics

    topics = Topic.objects.live().filter(level=Level.TOPIC).values("pk", "story_count")
    if stale := [row["pk"] for row in topics.annotate(left=Count("links")).filter(left__lt=F("story_count"))]:
        with transaction.atomic():
            lock_topics()
            refresh_topics(stale)
