"""Telling analysts that what they follow has moved or burst."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from apps.accounts.models import User
from apps.recommendations.engine.bursts import DAY, is_burst
from apps.recommendations.models import Interest, Notice, Stance
from apps.stories.models import Membership, Story
from apps.topics.models import Topic
from apps.topics.services.members import memberships_of

GATHERED_FOR = timedelta(hours=3)
"""Further articles join an unread notice that is younger than this, instead of making one each."""
KEPT_FOR = timedelta(days=90)


def articles_of(subject: Story | Topic) -> QuerySet[Membership]:
    return memberships_of(subject) if isinstance(subject, Topic) else subject.memberships.all()


def notices_of(user: User) -> QuerySet[Notice]:
    """The newest first."""
    notices = Notice.objects.filter(interest__user=user).order_by("-updated", "-pk")
    related = notices.select_related(
        "interest__story__merged_into", "interest__topic__merged_into", "latest__source"
    )
    return related.defer("interest__known", "interest__topic__vector", "latest__text")


def check(user: User | None = None) -> None:
    """Looks at the followed subjects that have changed: one analyst's, or everybody's."""
    changed = Coalesce(
        "story__merged_into__changed", "story__changed", "topic__merged_into__changed", "topic__changed"
    )
    follows = Interest.objects.filter(Q(user=user) if user else Q(), stance=Stance.FOLLOW).alias(
        changed=changed
    )
    for pk in follows.filter(Q(changed__lt=F("checked")) | Q(changed__gt=F("checked"))).values_list(
        "pk", flat=True
    ):
        _check(pk)


def forget_old() -> None:
    Notice.objects.filter(updated__lt=timezone.now() - KEPT_FOR).delete()


@transaction.atomic
def _check(interest_id: int) -> None:
    """Compares sets of articles, not times: an article can reach its topic long after it was stored."""
    interest = Interest.objects.select_for_update(no_key=True).filter(pk=interest_id).first()
    if interest is None or not isinstance(subject := interest.subject, Story | Topic):
        return
    originals = articles_of(subject).filter(reprint_of=None).order_by("moment", "article")
    moments = dict(originals.values_list("article", "moment"))
    known = set(interest.known)
    new = [article for article in moments if article not in known]
    if new and not _is_silenced(interest, subject):
        _notify(interest, new, is_burst(list(moments.values()), moments[new[-1]]))
    interest.known, interest.checked = interest.known + new, subject.changed
    interest.save(update_fields=["known", "checked"])


def _is_silenced(interest: Interest, subject: Story | Topic) -> bool:
    mutes = Interest.objects.filter(user=interest.user_id, stance=Stance.MUTE)
    if isinstance(subject, Topic):
        return subject.hidden or mutes.filter(topic=subject).exists()
    return mutes.filter(story=subject).exists()


def _notify(interest: Interest, new: list[int], bursting: bool) -> None:
    now = timezone.now()
    bursts = bursting and not interest.notices.filter(is_burst=True, created__gt=now - DAY).exists()
    # A burst gets a notice of its own, since a feed reader does not announce a changed entry again.
    notice = None if bursts else interest.notices.filter(read=False, created__gt=now - GATHERED_FOR).last()
    notice = notice or Notice(interest=interest, is_burst=bursts, article_count=0, created=now)
    notice.article_count += len(new)
    notice.latest_id, notice.updated = new[-1], now
    notice.save()
