"""One analyst's ranked stories and topics."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from apps.accounts.models import User
from apps.articles.models import Article
from apps.articles.services import present
from apps.recommendations.engine.variety import varied
from apps.recommendations.models import Stance, Subject
from apps.recommendations.services import candidates, reasons
from apps.recommendations.services.profile import Profile, profile_of
from apps.recommendations.services.reasons import Reason
from apps.recommendations.services.scoring import Scoring
from apps.stories.models import Membership, Story
from apps.topics.models import Topic, TopicStory

STORIES_SHOWN = 30
TOPICS_SHOWN = 6


@dataclass
class StoryItem:
    story: Story
    reasons: list[Reason]
    is_followed: bool
    wants_more: bool
    latest: Article | None = None


@dataclass
class TopicItem:
    topic: Topic
    reason: Reason
    is_followed: bool


@dataclass
class ForYou:
    has_interests: bool
    stories: list[StoryItem] = field(default_factory=list)
    topics: list[TopicItem] = field(default_factory=list)

    def subjects(self) -> Iterator[Subject | None]:
        """The topics listed, and all that the reasons name."""
        for item in self.topics:
            yield from (item.topic, item.reason.subject)
        yield from (reason.subject for item in self.stories for reason in item.reasons)


def for_you(user: User, count: int = STORIES_SHOWN) -> ForYou:
    now = present()
    profile, others = profile_of(user, now), candidates.others_reads(user)
    found = ForYou(has_interests=any(one.stance in (Stance.FOLLOW, Stance.MORE) for one in profile.interests))
    ids = candidates.candidate_ids(profile).union(story for _, story, _ in others)
    stories = list(Story.objects.live().filter(id__any=list(ids)).order_by("-rank", "pk"))
    if not stories:
        return found
    links = TopicStory.objects.filter(story__any=list(ids), topic__hidden=False)
    above = {
        story: topics
        for story, *topics in links.values_list("story", "topic", "topic__parent", "topic__parent__parent")
    }
    topic_ids = np.array([above.get(story.pk, [0])[0] for story in stories])
    scoring = Scoring(stories, topic_ids, profile, others, now)

    dismissed = {
        pk: interest.at
        for interest in reversed(profile.interests)
        if interest.stance == Stance.DISMISS
        for pk in profile.stories_of[interest.pk]
    }
    developments = candidates.developments(user, ids, dismissed)
    hidden = _hidden(profile, above) | {pk for pk, new in developments.items() if not new}
    scores = scoring.scores()
    scores[[story.pk in hidden or story.irrelevant for story in stories]] = -np.inf

    followed, wanted = _pks(profile, Story, Stance.FOLLOW), _pks(profile, Story, Stance.MORE)
    for row in varied(scores, scoring.vectors, count, topic_ids):
        story = stories[row]
        why = [
            scoring.reason(row),
            *([reasons.developed(developments[story.pk])] if story.pk in developments else []),
        ]
        found.stories.append(StoryItem(story, why, story.pk in followed, story.pk in wanted))
    _add_latest(found.stories)
    found.topics = _topics(profile, scoring, scores)
    return found


def _pks(profile: Profile, kind: type[Story] | type[Topic], stance: Stance) -> set[int]:
    subjects = (interest.subject for interest in profile.interests if interest.stance == stance)
    return {subject.pk for subject in subjects if isinstance(subject, kind)}


def _hidden(profile: Profile, topics_above: dict[int, list[int]]) -> set[int]:
    """What was muted, or was itself met with "less"."""
    muted_topics = _pks(profile, Topic, Stance.MUTE)
    hidden = {story for story, topics in topics_above.items() if muted_topics.intersection(topics)}
    mutes = (
        profile.stories_of[interest.pk] for interest in profile.interests if interest.stance == Stance.MUTE
    )
    return hidden.union(_pks(profile, Story, Stance.LESS), *mutes)


def _add_latest(items: list[StoryItem]) -> None:
    members = Membership.objects.filter(story__in=[item.story for item in items], reprint_of=None)
    newest = members.order_by("story", "-moment", "-article").distinct("story")
    story_of = dict(newest.values_list("article", "story"))
    articles = Article.objects.select_related("source").defer("text", "abstract").filter(pk__in=story_of)
    latest = {story_of[article.pk]: article for article in articles}
    for item in items:
        item.latest = latest.get(item.story.pk)


def _topics(profile: Profile, scoring: Scoring, scores: np.ndarray) -> list[TopicItem]:
    """A topic ranks as its best story that is still to be read."""
    unwanted, followed = _pks(profile, Topic, Stance.LESS), _pks(profile, Topic, Stance.FOLLOW)
    best: dict[int, int] = {}
    for row in np.argsort(-scores, kind="stable").tolist():
        topic_id = int(scoring.topic_ids[row])
        if topic_id and topic_id not in unwanted and np.isfinite(scores[row]) and len(best) < TOPICS_SHOWN:
            best.setdefault(topic_id, row)
    topics = Topic.objects.defer("vector").in_bulk(best)
    return [
        TopicItem(
            topics[pk], reasons.of_topic(topics[pk], scoring.reason(row), pk in followed), pk in followed
        )
        for pk, row in best.items()
        if pk in topics
    ]
