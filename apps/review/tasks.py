from newsdesk.celery import app

SCHEDULE = {"retrain the linker": {"task": "apps.review.tasks.retrain", "schedule": 60}}


@app.task
def retrain() -> None:
    from apps.review.services.learning import retrain_if_due

    retrain_if_due()
