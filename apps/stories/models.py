from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models.functions import Now
from django.urls import reverse

from apps.articles.models import Article, Source


class StoryQuerySet(models.QuerySet["Story"]):
    def live(self) -> "StoryQuerySet":
        """Without the emptied stories, whose rows stay so that their addresses redirect."""
        return self.filter(article_count__gt=0)


class Story(models.Model):
    """One real event with its follow-ups. `services.membership` keeps the derived columns true."""

    title = models.TextField(blank=True)
    title_lang = models.CharField(max_length=8, blank=True)
    title_edited = models.BooleanField(default=False)
    tags = ArrayField(models.TextField(), default=list, blank=True)
    reviewed = models.BooleanField(default=False)
    irrelevant = models.BooleanField(default=False)
    group = models.TextField(blank=True)
    group_scope = models.TextField(blank=True)
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(db_default=Now())

    central = models.ForeignKey(Article, models.SET_NULL, null=True, related_name="+")
    article_count = models.IntegerField(default=0)
    source_count = models.IntegerField(default=0, help_text="Sources with a report that is no reprint.")
    languages = ArrayField(models.TextField(), default=list)
    first_at = models.DateTimeField(null=True)
    last_at = models.DateTimeField(null=True, db_index=True)
    rank = models.FloatField(default=0, db_index=True, help_text="Rises with sources and recency.")
    changed = models.DateTimeField(db_default=Now(), db_index=True, help_text="By the clock.")

    objects = StoryQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("dashboard:story", args=[self.pk])


class Membership(models.Model):
    """An article's place in its one story.

    Corrections are kept as pins. No algorithm moves a pinned article, so two stories that both
    hold pins are never merged, and a story that holds one keeps its id.
    """

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="membership")
    story = models.ForeignKey(Story, models.PROTECT, related_name="memberships")
    pinned = models.BooleanField(default=False)
    joined = models.DateTimeField(db_default=Now(), help_text="By the clock.")
    reprint_of = models.ForeignKey(Article, models.SET_NULL, null=True, related_name="+")

    confidence = models.FloatField(null=True, help_text="That it belongs with the rest; null if alone.")
    features = ArrayField(models.FloatField(), null=True, help_text="What the confidence rests on.")
    nearest = models.ForeignKey(Article, models.SET_NULL, null=True, related_name="+")
    centrality = models.FloatField(default=0, help_text="How like the rest of its story it is.")

    # Copies of the article's columns, so that lists filter and count without reading wide rows.
    moment = models.DateTimeField(db_index=True)
    lang = models.CharField(max_length=8)
    source = models.ForeignKey(Source, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"article {self.article_id} in story {self.story_id}"


class Relation(models.Model):
    """Two stories that the linker weighed and left apart. `story` has the lower id."""

    story = models.ForeignKey(Story, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(Story, models.CASCADE, related_name="+")
    probability = models.FloatField(help_text="That they are one story after all.")
    features = ArrayField(models.FloatField())

    class Meta:
        constraints = (models.UniqueConstraint(fields=["story", "other"], name="one_relation_a_pair"),)

    def __str__(self) -> str:
        return f"stories {self.story_id} and {self.other_id}"
