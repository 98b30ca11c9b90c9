from typing import Any

from django import template
from django.utils.translation import ngettext

from apps.recommendations.models import Notice, Stance, Subject
from apps.recommendations.services import signals
from apps.recommendations.services.subjects import kind_of
from apps.search.models import SavedSearch
from apps.stories.models import Story
from apps.topics.models import Topic

register = template.Library()
register.filter(kind_of)


@register.inclusion_tag("recommendations/follow_button.html", takes_context=True)
def follow_button(context: template.Context, subject: Story | Topic | SavedSearch) -> dict[str, Any]:
    is_followed = signals.about(context["user"], subject).filter(stance=Stance.FOLLOW).exists()
    return {"subject": subject, "kind": kind_of(subject), "is_followed": is_followed}


@register.inclusion_tag("recommendations/notice_badge.html", takes_context=True)
def notice_badge(context: template.Context) -> dict[str, Any]:
    return {"count": Notice.objects.filter(interest__user=context["user"], read=False).count()}


@register.inclusion_tag("recommendations/subject.html")
def subject_link(subject: Subject) -> dict[str, Any]:
    return {"subject": subject, "kind": kind_of(subject)}


@register.filter
def movement(notice: Notice) -> str:
    """What happened, in words that lead up to the subject's name."""
    count = notice.article_count
    if notice.is_burst:
        return ngettext(
            "A burst, with %(count)s new report:", "A burst, with %(count)s new reports:", count
        ) % {"count": count}
    return ngettext("%(count)s new report:", "%(count)s new reports:", count) % {"count": count}
