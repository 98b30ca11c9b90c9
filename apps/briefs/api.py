from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status
from ninja.errors import HttpError
from ninja.pagination import paginate

from apps.accounts.models import SignedInRequest
from apps.briefs import forms
from apps.briefs.models import Brief, Quotation, Section
from apps.briefs.services import editing, exporting, picking
from apps.briefs.services.formats import FORMATS
from apps.ui.tables import TableError

router = Router(tags=["Briefs"])


class Picks(Schema):
    stories: list[int] = Field([], description="Ids, in the order wanted.")
    topics: list[int] = Field([], description="Ids; they follow the stories.")


class BriefIn(Schema):
    title: str | None = None
    introduction: str | None = None
    prepared_by: str | None = None
    language: str | None = Field(None, description="The reader's: zh, th, ru or en.")
    leaves_room: bool | None = Field(None, description="Keep an empty column for missing translations.")


class NewBrief(Picks, BriefIn):
    after: int | None = Field(None, description="Start with what is new since this finished brief.")


class SectionIn(Schema):
    heading: str | None = None
    translation: str | None = None
    comment: str | None = None
    position: int | None = Field(None, description="Moves it to this place, counted from 1.")


class QuotationIn(Schema):
    text: str | None = None
    translation: str | None = None
    included: bool | None = None


class QuotationOut(Schema):
    id: int
    part: str
    when: str
    included: bool
    text: str
    original: str
    translation: str
    lang: str
    article: int = Field(alias="cited_id")
    headline: str
    source: str
    published: str
    url: str


class SectionOut(Schema):
    id: int
    story: int | None = Field(alias="story_id")
    topic: int | None = Field(alias="topic_id")
    heading: str
    translation: str
    facts: str
    comment: str
    quotations: list[QuotationOut]


class BriefOut(BriefIn):
    id: int
    created: datetime
    finished: datetime | None


class WholeBrief(BriefOut):
    sections: list[SectionOut]

    @staticmethod
    def resolve_sections(brief: Brief) -> list[Section]:
        return list(brief.sections.filter(removed=False).prefetch_related("quotations"))


@router.get("/briefs", response=list[BriefOut])
@paginate
def list_briefs(request: SignedInRequest) -> QuerySet[Brief]:
    """The desk's briefs, the latest first."""
    return Brief.objects.order_by("-pk")


@router.post("/briefs", response={201: WholeBrief})
def create_brief(request: SignedInRequest, given: NewBrief) -> Status:
    """Starts a draft of these stories and topics."""
    with _one_action():
        if given.after is None:
            brief = editing.create(request.user)
        else:
            brief = picking.start_after(get_object_or_404(Brief, pk=given.after), request.user)
        _edit(brief, given)
        picking.add(brief, given.stories, given.topics)
    return Status(201, brief)


@router.get("/briefs/{int:pk}", response=WholeBrief)
def read_brief(request: SignedInRequest, pk: int) -> Brief:
    """A brief with its sections and all that they quote."""
    return get_object_or_404(Brief, pk=pk)


@router.patch("/briefs/{int:pk}", response=WholeBrief)
def edit_brief(request: SignedInRequest, pk: int, given: BriefIn) -> Brief:
    """Changes the fields given."""
    brief = get_object_or_404(Brief, pk=pk)
    with _one_action():
        _edit(brief, given)
    return brief


@router.post("/briefs/{int:pk}/sections", response=WholeBrief)
def add_to_brief(request: SignedInRequest, pk: int, given: Picks) -> Brief:
    """Adds stories and topics at the end."""
    brief = get_object_or_404(Brief, pk=pk)
    with _one_action():
        picking.add(brief, given.stories, given.topics)
    return brief


@router.patch("/brief-sections/{int:pk}", response=SectionOut)
def edit_section(request: SignedInRequest, pk: int, given: SectionIn) -> Section:
    """Changes the fields given."""
    section = get_object_or_404(Section, pk=pk)
    with _one_action():
        _edit(section, given)
        if given.position is not None:
            editing.move(section, given.position)
    return section


@router.delete("/brief-sections/{int:pk}", response={204: None})
def remove_section(request: SignedInRequest, pk: int) -> Status:
    """Takes it out of its brief. Adding its story or topic again brings its text back."""
    with _one_action():
        editing.remove(get_object_or_404(Section, pk=pk).brief, [pk])
    return Status(204, None)


@router.patch("/brief-quotations/{int:pk}", response=QuotationOut)
def edit_quotation(request: SignedInRequest, pk: int, given: QuotationIn) -> Quotation:
    """Translates, shortens or leaves out one quoted sentence."""
    quotation = get_object_or_404(Quotation, pk=pk)
    with _one_action():
        _edit(quotation, given)
    return quotation


@router.post("/briefs/{int:pk}/finish", response=BriefOut)
def finish_brief(request: SignedInRequest, pk: int) -> Brief:
    """Dates the brief and closes it to changes."""
    brief = get_object_or_404(Brief, pk=pk)
    with _one_action():
        editing.finish(brief)
    return brief


@router.get("/briefs/{int:pk}/export.{slug:extension}")
def export_brief(request: SignedInRequest, pk: int, extension: str) -> HttpResponse:
    """The brief as a pdf, docx, html, md, xlsx or csv file."""
    brief = get_object_or_404(Brief, pk=pk)
    if extension not in FORMATS:
        raise HttpError(422, f"The formats are {', '.join(FORMATS)}.")
    with _one_action():
        return exporting.download(request, brief, extension)


def _edit(thing: Brief | Section | Quotation, given: Schema) -> None:
    fields = given.model_dump(include=set(forms.EDITABLE[type(thing)]), exclude_none=True)
    if fields:
        editing.edit(thing, forms.cleaned(type(thing), fields))


@contextmanager
def _one_action() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except (editing.BriefError, TableError) as error:
        raise HttpError(422, str(error)) from error
