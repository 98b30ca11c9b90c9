from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _

from apps.articles.models import Article
from apps.search.models import SavedSearch
from apps.stories.models import Story
from apps.topics.models import Topic

Subject = Story | Topic | SavedSearch | str


def surviving(subject: Story | Topic) -> Story | Topic:
    """A story or a topic that has been merged stands for the one that it went into."""
    while subject.merged_into:
        subject = subject.merged_into
    return subject


class Stance(models.TextChoices):
    FOLLOW = "follow", _("Followed")
    MORE = "more", _("More like this")
    EXPORT = "export", _("Sent in a brief")
    DISMISS = "dismiss", _("Dismissed")
    LESS = "less", _("Less like this")
    MUTE = "mute", _("Muted")


class Interest(models.Model):
    """What one analyst has said or shown about one story, topic, saved search or term."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    stance = models.CharField(max_length=8, choices=Stance)
    story = models.ForeignKey(Story, models.CASCADE, null=True, related_name="+")
    topic = models.ForeignKey(Topic, models.CASCADE, null=True, related_name="+")
    search = models.ForeignKey(SavedSearch, models.CASCADE, null=True, related_name="+")
    term = models.TextField(blank=True)
    at = models.DateTimeField(db_default=Now())

    known = ArrayField(
        models.BigIntegerField(),
        default=list,
        help_text="Articles of a followed subject that need no notice.",
    )
    checked = models.DateTimeField(null=True, help_text="The subject's `changed` when they were listed.")

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["user", "stance", "story", "topic", "search", "term"],
                name="one_interest_a_subject",
                nulls_distinct=False,
            ),
        )

    def __str__(self) -> str:
        return f"{self.stance} {self.subject}"

    @property
    def subject(self) -> Subject:
        mergeable = self.story or self.topic
        return surviving(mergeable) if mergeable else self.search or self.term


class Notice(models.Model):
    """A followed story or topic has moved."""

    interest = models.ForeignKey(Interest, models.CASCADE, related_name="notices")
    is_burst = models.BooleanField(default=False)
    article_count = models.IntegerField()
    latest = models.ForeignKey(Article, models.CASCADE, related_name="+")
    created = models.DateTimeField()
    updated = models.DateTimeField(db_index=True)
    read = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"notice of {self.article_count} articles"


class FeedKey(models.Model):
    """The secret in the address of an analyst's Atom feed. It opens nothing else."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    secret = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"feed of user {self.user_id}"
