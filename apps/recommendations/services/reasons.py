"""Why an item is in the list, in words."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from apps.recommendations.models import Stance, Subject
from apps.search.models import SavedSearch
from apps.stories.models import Story
from apps.topics.models import Topic


@dataclass(frozen=True)
class Reason:
    text: str
    subject: Subject | None = None
    """What the text leads up to; shown after it."""

    def __str__(self) -> str:
        return self.text if self.subject is None else f"{self.text} {self.subject}"


def declared(stance: str, subject: Subject) -> Reason:
    """For a story that an interest stands for."""
    if isinstance(subject, Story):
        return Reason(
            _("You follow this story") if stance == Stance.FOLLOW else _("You asked for more like this")
        )
    if isinstance(subject, Topic):
        follows = stance == Stance.FOLLOW
        return Reason(_("In a topic you follow:") if follows else _("In a topic you want more of:"), subject)
    if isinstance(subject, SavedSearch):
        return Reason(_("Found by a search you follow:"), subject)
    return Reason(_("Mentions a term you follow:"), subject)


def alike(stance: str | None, story: Story) -> Reason:
    """For a story that resembles another. Without a stance, the other one was only read."""
    texts: dict[str | None, str] = {
        Stance.FOLLOW: _("Like a story you follow:"),
        Stance.MORE: _("You asked for more like:"),
        Stance.EXPORT: _("Like a story you sent in a brief:"),
        None: _("Like a story you read:"),
    }
    return Reason(texts[stance], story)


def developed(count: int) -> Reason:
    text = ngettext(
        "%(count)s new report since you left it", "%(count)s new reports since you left it", count
    )
    return Reason(text % {"count": count})


def general(story: Story, colleagues: int) -> Reason:
    if colleagues:
        return Reason(_("Read by %(count)s colleagues") % {"count": colleagues})
    if story.source_count > 2:
        return Reason(_("Widely covered, by %(count)s sources") % {"count": story.source_count})
    if story.article_count > 2:
        return Reason(_("A running story of %(count)s articles") % {"count": story.article_count})
    return Reason(_("Among the latest news"))


def of_topic(topic: Topic, of_best_story: Reason, is_followed: bool) -> Reason:
    if is_followed:
        return Reason(_("You follow this topic"))
    if of_best_story.subject == topic:
        return Reason(_("You asked for more like this"))
    if of_best_story.subject is not None:
        return of_best_story
    text = _("In both presses: %(chinese)s Chinese and %(thai)s Thai articles")
    return Reason(text % {"chinese": topic.chinese_count, "thai": topic.thai_count})
