"""Retrains this desk's linker on the analysts' answers."""

from dataclasses import asdict

from django.db import transaction
from django.db.models import Max, QuerySet

from apps.review.engine import trial
from apps.review.models import Judgement, Training
from apps.stories.engine.decision import shipped
from apps.stories.models import AdaptedLinker
from apps.stories.services import decision

ANSWERS_A_TRIAL = 20
MOST_ANSWERS = 5000


def answers() -> QuerySet[Judgement]:
    return Judgement.objects.filter(correction__undone=None, features__isnull=False)


def in_use() -> Training | None:
    return Training.objects.filter(adopted=True, withdrawn=False).order_by("-pk").first()


def answers_missing() -> int:
    """How many more answers the next trial waits for."""
    tried = Training.objects.filter(withdrawn=False).aggregate(last=Max("last_judgement", default=0))["last"]
    return max(ANSWERS_A_TRIAL - answers().filter(pk__gt=tried).count(), 0)


@transaction.atomic
def retrain_if_due() -> Training | None:
    adopted = in_use()
    if adopted and _is_outdated(adopted):
        AdaptedLinker.objects.all().delete()
        Training.objects.update(withdrawn=True)
        adopted = None
    if answers_missing():
        return None
    rows = answers().order_by("-pk").values_list("pk", "features", "same", "other__membership__story")
    examples = {
        pk: trial.Example(features, same, story)
        for pk, features, same, story in rows[:MOST_ANSWERS]
        if features and shipped().fits(features)
    }
    learned = adopted.last_judgement if adopted else 0
    known = [example for pk, example in examples.items() if pk <= learned]
    unseen = [example for pk, example in examples.items() if pk > learned]
    if len(unseen) < ANSWERS_A_TRIAL:
        return None
    result = trial.compare(shipped(), decision.current(), known, unseen)
    if result.adopted:
        decision.adopt(trial.fitted(shipped(), known + unseen))
    return Training.objects.create(
        last_judgement=max(examples), answers=len(examples), held_out=len(unseen), **asdict(result)
    )


def _is_outdated(adopted: Training) -> bool:
    """Whether it learned from an answer that has been undone, or weighs an older release's features."""
    learned = Judgement.objects.filter(pk__lte=adopted.last_judgement, features__isnull=False)
    return decision.current() == shipped() or learned.filter(correction__undone__gt=adopted.created).exists()
