from typing import Any

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from apps.briefs.engine.document import Text
from apps.briefs.services import dates
from apps.stories.models import Story
from apps.topics.models import Topic

register = template.Library()
register.filter("publication", dates.publication)


@register.filter
def words(text: Text) -> SafeString:
    return format_html_join("", '<span lang="{}">{}</span>', ((run.lang, run.text) for run in text.runs))


@register.inclusion_tag("briefs/add_button.html", takes_context=True)
def add_to_brief(
    context: template.RequestContext, thing: Story | Topic | None = None, in_row: bool = False
) -> dict[str, Any]:
    """Adds a story or a topic or, without one, the ticked stories. A row's button prefers the ticked ones."""
    name = "topic" if isinstance(thing, Topic) else "current" if in_row else "story"
    return {"user": context["request"].user, "thing": thing, "name": name, "in_row": in_row}
