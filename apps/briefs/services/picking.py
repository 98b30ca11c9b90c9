"""Copies stories and topics into a brief."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import Case, Count, F, Max, OuterRef, Q, QuerySet, Subquery, When
from django.utils.translation import gettext as _

from apps.accounts.models import User
from apps.articles.models import Article
from apps.briefs.models import Brief, Quotation, Section
from apps.briefs.services import editing, gathering
from apps.briefs.services.editing import BriefError, changing
from apps.stories.models import Membership, Story
from apps.stories.services import membership
from apps.topics.models import Topic
from apps.topics.services import members
from apps.ui.text import shorten

MOST_SECTIONS = 200
NEW_STORIES = 10
HEADLINE_COLUMNS = 300


def add(brief: Brief, story_ids: Sequence[int] = (), topic_ids: Sequence[int] = ()) -> list[Section]:
    """Returns the sections that were not in it before. One that was removed comes back with its text."""
    _check_size(len(story_ids) + len(topic_ids))
    stories, topics = _stories(story_ids), _topics(topic_ids)
    with changing(brief):
        held = list(with_current_story(brief.sections.all()))
        story_sections = {section.current_story: section for section in held if section.story_id}
        topic_sections = {section.topic_id: section for section in held if section.topic_id}
        known = [
            *(story_sections.get(one.pk) for one in stories),
            *(topic_sections.get(one.pk) for one in topics),
        ]
        returning = [section for section in known if section and section.removed]
        _check_size(sum(not section.removed for section in held) + len(returning) + known.count(None))
        brief.sections.filter(pk__in=[section.pk for section in returning]).update(removed=False)
        gathered = _gather(brief, [one for one in stories if one.pk not in story_sections], {})
        gathered += [
            gathering.from_topic(one, brief.language) for one in topics if one.pk not in topic_sections
        ]
        return returning + _append(brief, gathered)


def restore(section: Section) -> None:
    with changing(section.brief):
        _check_size(section.brief.sections.filter(removed=False).count() + 1)
        Section.objects.filter(pk=section.pk).update(removed=False)


def renew(section: Section) -> None:
    """Quotes its story or topic as that now stands. What the analyst wrote or left out stays so."""
    brief = section.brief
    with changing(brief):
        if section.story_id:
            story = _stories([section.story_id])[0]
            [fresh] = _gather(brief, [story], {story.pk: section.new_after} if section.new_after else {})
        else:
            fresh = gathering.from_topic(
                _topics([section.topic_id or 0])[0], brief.language, section.new_after
            )
        renewed = {
            name: getattr(fresh.section, name)
            for name in ("story", "anchor_id", "topic", "facts", "latest_article")
        }
        Section.objects.filter(pk=section.pk).update(**renewed)
        old = {_identity(one): one for one in section.quotations.all()}
        quotations = [
            old.pop(_identity(one), one) for one in _quotations([gathering.Gathered(section, fresh.lines)])
        ]
        quotations += [one for one in old.values() if one.translation or one.is_edited]
        for position, quotation in enumerate(quotations):
            quotation.position = position
        kept = [one for one in quotations if one.pk]
        section.quotations.exclude(pk__in=[one.pk for one in kept]).delete()
        Quotation.objects.bulk_update(kept, ["position"])
        Quotation.objects.bulk_create(one for one in quotations if not one.pk)


@transaction.atomic
def start_after(previous: Brief, user: User) -> Brief:
    """A draft of what is new: how that brief's stories and topics went on, then the leading other stories."""
    if not previous.finished:
        raise BriefError(_("Finish this brief first, so that it is clear what is new since."))
    brief = editing.create(user, language=previous.language, leaves_room=previous.leaves_room)
    told = list(with_current_story(previous.sections.filter(removed=False)))
    new_after = {section.current_story: section.latest_article for section in told if section.new_articles}
    active = Membership.objects.filter(article__gt=previous.latest_article, reprint_of=None).values("story")
    others = Story.objects.filter(pk__in=active, irrelevant=False).exclude(
        pk__in=[one.current_story or 0 for one in told]
    )
    leading = list(others.order_by("-rank").values_list("pk", flat=True)[:NEW_STORIES])
    gathered = _gather(brief, _stories([*new_after, *leading]), new_after)
    for section in told:
        if section.topic_id and (topic := members.resolve(section.topic_id)).story_count:
            went_on = gathering.from_topic(topic, brief.language, section.latest_article)
            gathered += [went_on] if went_on.lines else []
    if not gathered:
        raise BriefError(_("No article has come since that brief."))
    _append(brief, gathered[:MOST_SECTIONS])
    return brief


def with_current_story(sections: QuerySet[Section]) -> QuerySet:
    """Adds `current_story`, which follows a merge, and its number of `new_articles` since it was copied."""
    current = Case(When(story__article_count=0, then="anchor__membership__story"), default="story")
    later = Membership.objects.filter(story=OuterRef("current_story"), article__gt=OuterRef("latest_article"))
    count = later.values("story").annotate(count=Count("pk")).values("count")
    return sections.annotate(current_story=current, new_articles=Subquery(count))


def _check_size(sections: int) -> None:
    if sections > MOST_SECTIONS:
        raise BriefError(_("A brief holds at most %(count)d stories and topics.") % {"count": MOST_SECTIONS})


def _stories(ids: Sequence[int]) -> list[Story]:
    found = Story.objects.select_related("central").in_bulk(ids)
    stories = [
        membership.resolve(pk) if pk in found and found[pk].merged_into_id else found.get(pk) for pk in ids
    ]
    if missing := [
        pk for pk, story in zip(ids, stories, strict=True) if not story or not story.article_count
    ]:
        raise BriefError(_("Story %(id)d does not exist, or has no articles any more.") % {"id": missing[0]})
    return list(dict.fromkeys(filter(None, stories)))


def _topics(ids: Sequence[int]) -> list[Topic]:
    existing = Topic.objects.filter(Q(story_count__gt=0) | Q(merged_into__isnull=False), pk__in=ids)
    if missing := set(ids).difference(existing.values_list("pk", flat=True)):
        raise BriefError(
            _("Topic %(id)d does not exist, or has no articles any more.") % {"id": min(missing)}
        )
    return list(dict.fromkeys(map(members.resolve, ids)))


def _gather(brief: Brief, stories: Sequence[Story], new_after: Mapping[int, int]) -> list[gathering.Gathered]:
    return gathering.from_stories(stories, brief.language, new_after) if stories else []


def _append(brief: Brief, gathered: Sequence[gathering.Gathered]) -> list[Section]:
    last = brief.sections.aggregate(last=Max("position", default=-1))["last"]
    for position, one in enumerate(gathered, start=last + 1):
        one.section.brief, one.section.position = brief, position
    sections = Section.objects.bulk_create(one.section for one in gathered)
    Quotation.objects.bulk_create(_quotations(gathered))
    membership.hold(*(section.story for section in sections if section.story))
    return sections


def _quotations(gathered: Sequence[gathering.Gathered]) -> list[Quotation]:
    cited = Article.objects.defer("text", "abstract").annotate(source_name=F("source__name"))
    articles = cited.in_bulk({line.article for one in gathered for line in one.lines})
    return [
        Quotation(
            section=one.section,
            position=position,
            part=line.part,
            when=line.when,
            included=line.included,
            original=line.text,
            text=line.text,
            article=article,
            cited_id=article.pk,
            start=line.start,
            lang=article.lang,
            headline=shorten(article.title, HEADLINE_COLUMNS),
            source=article.source_name or "",
            published=article.published_iso or "",
            url=article.url,
        )
        for one in gathered
        for position, line in enumerate(one.lines)
        if (article := articles.get(line.article))
    ]


def _identity(quotation: Quotation) -> tuple[str, int, str, str]:
    return quotation.part, quotation.cited_id, quotation.original, quotation.when
