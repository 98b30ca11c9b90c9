"""The parts of other apps' pages that correct stories, and that say why an article is in one."""

from typing import Any

from django import template

from apps.articles.models import Article
from apps.review.services import reasons
from apps.stories.models import Membership, Story

register = template.Library()


@register.inclusion_tag("review/tags/story_actions.html", takes_context=True)
def story_actions(context: template.Context, story: Story) -> dict[str, Any]:
    return {"user": context["user"], "story": story}


@register.inclusion_tag("review/tags/article_actions.html", takes_context=True)
def article_actions(context: template.Context, subject: object = None) -> dict[str, Any]:
    """Acts on the article given; otherwise on the ticked boxes named `article`."""
    return {"user": context["user"], "article": subject if isinstance(subject, Article) else None}


@register.inclusion_tag("review/tags/list_actions.html", takes_context=True)
def list_actions(context: template.Context) -> dict[str, Any]:
    """Acts on the ticked boxes named `story`."""
    return {"user": context["user"]}


@register.inclusion_tag("review/tags/story_notes.html", takes_context=True)
def story_notes(context: template.Context, story: Story) -> dict[str, Any]:
    return {"user": context["user"], "notes": story.notes.order_by("pk")}


@register.inclusion_tag("review/tags/why.html")
def why(membership: Membership) -> dict[str, Any]:
    """For one article's page. A list has a `why_button` in each row, which costs no query."""
    return {"why": reasons.why(membership), "article": membership.article}


@register.inclusion_tag("review/tags/why_button.html")
def why_button(article_id: int) -> dict[str, Any]:
    return {"article_id": article_id}
