"""A brief holds copies of all that it quotes, so nothing that happens to its stories changes it."""

from datetime import date

from django.conf import settings
from django.db import models
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from apps.articles.models import Article
from apps.stories.models import Story
from apps.topics.models import Topic


class Brief(models.Model):
    title = models.CharField(max_length=200)
    introduction = models.TextField(blank=True)
    prepared_by = models.CharField(max_length=200, blank=True)
    language = models.CharField(max_length=8, default="en", help_text="Its reader's.")
    leaves_room = models.BooleanField(default=True, help_text="For translations that are not written yet.")

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="briefs")
    created = models.DateTimeField(db_default=Now())
    touched = models.DateTimeField(auto_now=True)
    finished = models.DateTimeField(null=True)
    finished_on = models.DateField(null=True, help_text="On the clock of whoever finished it.")
    latest_article = models.BigIntegerField(default=0, help_text="The desk's, when it was finished.")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("briefs:brief", args=[self.pk])

    @property
    def day(self) -> date:
        return self.finished_on or timezone.localdate()


class Section(models.Model):
    """One story or topic."""

    brief = models.ForeignKey(Brief, models.CASCADE, related_name="sections")
    position = models.IntegerField()
    removed = models.BooleanField(default=False, help_text="Kept with its text, so that it can come back.")
    story = models.ForeignKey(Story, models.SET_NULL, null=True, related_name="+")
    topic = models.ForeignKey(Topic, models.SET_NULL, null=True, related_name="+")
    anchor = models.ForeignKey(
        Article, models.SET_NULL, null=True, related_name="+", help_text="Leads to its story after merges."
    )
    latest_article = models.BigIntegerField(help_text="Its story's or topic's, when it was copied.")
    new_after = models.BigIntegerField(default=0, help_text="Articles up to this were in an earlier brief.")

    heading = models.TextField()
    lang = models.CharField(max_length=8)
    translation = models.TextField(blank=True)
    facts = models.TextField()
    comment = models.TextField(blank=True)

    class Meta:
        ordering = ("position", "pk")

    def __str__(self) -> str:
        return self.heading


class Part(models.TextChoices):
    SUMMARY = "summary", _("Summary")
    NEWS = "news", _("New since the last brief")
    CHINESE = "zh", _("In the Chinese press")
    THAI = "th", _("In the Thai press")
    RUSSIAN = "ru", _("In the Russian press")
    ENGLISH = "en", _("In the English-language press")
    TIMELINE = "timeline", _("Timeline")
    FIGURES = "figures", _("Figures differ")
    DEVELOPMENT = "development", _("Development")


class Quotation(models.Model):
    section = models.ForeignKey(Section, models.CASCADE, related_name="quotations")
    position = models.IntegerField()
    part = models.CharField(max_length=12, choices=Part)
    when = models.TextField(blank=True)
    included = models.BooleanField(default=True)
    original = models.TextField(help_text="As it stood in the article.")
    text = models.TextField(help_text="As the analyst left it.")
    translation = models.TextField(blank=True)

    article = models.ForeignKey(Article, models.SET_NULL, null=True, related_name="+")
    cited_id = models.BigIntegerField(help_text="The article's id, also once that is gone.")
    start = models.IntegerField(null=True, help_text="In the article's text; null for its headline.")
    lang = models.CharField(max_length=8)
    headline = models.TextField()
    source = models.TextField(blank=True)
    published = models.TextField(blank=True, help_text="ISO 8601 in its own offset, or a bare date.")
    url = models.TextField(blank=True)

    class Meta:
        ordering = ("position", "pk")

    def __str__(self) -> str:
        return self.text

    @property
    def is_edited(self) -> bool:
        return self.text.split() != self.original.split()

    @property
    def place(self) -> str:
        """The path of the article's page, at this sentence."""
        mark = "" if self.start is None else f"?mark={self.start}-{self.start + len(self.original)}"
        return reverse("dashboard:article", args=[self.cited_id]) + mark
