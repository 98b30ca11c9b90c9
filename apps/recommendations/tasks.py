from apps.recommendations.services import notices
from newsdesk.celery import app

SCHEDULE = {
    "notices": {"task": "apps.recommendations.tasks.give_notice", "schedule": 30, "options": {"expires": 30}},
}


@app.task
def give_notice() -> None:
    notices.check()
    notices.forget_old()
