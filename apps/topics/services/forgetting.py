"""Catching up with deleted stories, which announce nothing."""

from django.db import transaction
from django.db.models import Count, F, Q

from apps.topics.models import Level, Topic
from apps.topics.services.links import lock_topics
from apps.topics.services.refreshing import refresh_topics


@transaction.atomic
def forget_deleted_stories() -> None:
    """Recounts their topics. One with no story left is deleted, since its terms and headlines are theirs."""
    topics = Topic.objects.live().filter(level=Level.TOPIC).values("pk")
    stale = topics.annotate(left=Count("links")).filter(left__lt=F("story_count"))
    if not stale.exists():
        return
    lock_topics()
    lines = list(stale.values_list("pk", "parent", "parent__parent"))
    refresh_topics([pk for pk, *_ in lines])
    concerned = Topic.objects.filter(pk__any=[pk for line in lines for pk in line if pk])
    emptied = concerned.filter(story_count=0).values("pk")
    Topic.objects.filter(Q(pk__in=emptied) | Q(merged_into__in=emptied)).delete()
