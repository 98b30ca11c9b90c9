from newsdesk.celery import app

SCHEDULE = {"recount topics": {"task": "apps.topics.tasks.recount_topics", "schedule": 900}}


@app.task
def recount_topics() -> None:
    from apps.topics.services.forgetting import forget_deleted_stories

    forget_deleted_stories()
