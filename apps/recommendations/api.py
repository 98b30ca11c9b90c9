from datetime import datetime
from typing import Literal

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status
from ninja.errors import HttpError
from ninja.pagination import paginate

from apps.accounts.models import SignedInRequest
from apps.accounts.roles import Role, role_required
from apps.recommendations.models import Interest, Notice, Stance
from apps.recommendations.services import notices, signals, subjects

router = Router(tags=["For you"])


class ItemOut(Schema):
    id: int
    title: str
    reasons: list[str]


class ForYouOut(Schema):
    stories: list[ItemOut]
    topics: list[ItemOut]


class InterestIn(Schema):
    stance: Stance
    kind: Literal["story", "topic", "search", "term"]
    id: int = Field(0, description="Of the story, topic or saved search.")
    term: str = ""


class InterestOut(Schema):
    id: int
    stance: str
    story: int | None = Field(alias="story_id")
    topic: int | None = Field(alias="topic_id")
    search: int | None = Field(alias="search_id")
    term: str
    at: datetime


class NoticeOut(Schema):
    id: int
    interest: InterestOut
    is_burst: bool
    article_count: int
    latest_article: int = Field(alias="latest_id")
    updated: datetime
    read: bool


@router.get("/for-you", response=ForYouOut)
def for_you(request: SignedInRequest) -> ForYouOut:
    """Your ranked stories and topics, each with why it is there."""
    from apps.recommendations.services.for_you import for_you

    found = for_you(request.user)
    return ForYouOut(
        stories=[
            ItemOut(id=one.story.pk, title=one.story.title, reasons=list(map(str, one.reasons)))
            for one in found.stories
        ],
        topics=[
            ItemOut(id=one.topic.pk, title=one.topic.title, reasons=[str(one.reason)]) for one in found.topics
        ],
    )


@router.get("/interests", response=list[InterestOut])
@paginate
def interests(request: SignedInRequest) -> QuerySet[Interest]:
    """What you follow, have muted, or have asked for more or less of, the newest first."""
    return signals.interests_of(request.user)


@router.post("/interests", response=InterestOut)
@role_required(Role.VIEWER)
def declare(request: SignedInRequest, body: InterestIn) -> Interest:
    """Follow or mute something, or ask for more or less like it."""
    subject = body.term if body.kind == "term" else subjects.find(request.user, body.kind, body.id)
    try:
        return signals.declare(request.user, body.stance, subject)
    except signals.InterestError as error:
        raise HttpError(422, str(error)) from error


@router.delete("/interests/{int:interest_id}", response={204: None})
@role_required(Role.VIEWER)
def remove(request: SignedInRequest, interest_id: int) -> Status[None]:
    """Take one of your interests back."""
    get_object_or_404(Interest, pk=interest_id, user=request.user).delete()
    return Status(204, None)


@router.get("/notices", response=list[NoticeOut])
@paginate
def own_notices(request: SignedInRequest) -> QuerySet[Notice]:
    """When the stories and topics that you follow moved or burst, the newest first."""
    notices.check(request.user)
    return notices.notices_of(request.user)
