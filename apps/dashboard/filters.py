"""The filters of the story and article lists, as they stand in the address."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from apps.articles.models import Source

PERIODS = {
    "day": (_("24 hours"), timedelta(days=1)),
    "3days": (_("3 days"), timedelta(days=3)),
    "week": (_("Week"), timedelta(days=7)),
    "month": (_("Month"), timedelta(days=30)),
    "all": (_("All"), None),
}
SORTS = {"top": _("Top stories"), "latest": _("Latest first"), "largest": _("Largest first")}
STATES = {
    "": _("All relevant"),
    "unreviewed": _("Not reviewed"),
    "reviewed": _("Reviewed"),
    "irrelevant": _("Irrelevant"),
}
YEARS = range(1000, 3000)


@dataclass(frozen=True)
class Filters:
    period: str = ""
    start: datetime | None = None
    end: datetime | None = None
    """Exclusive."""
    languages: list[str] = field(default_factory=list)
    source: Source | None = None
    story: int | None = None
    tag: str = ""
    state: str = ""
    sort: str = "top"
    problems: list[str] = field(default_factory=list)
    """About parameters that could not be read and were left out."""

    @property
    def has_dates(self) -> bool:
        return not self.period and bool(self.start or self.end)

    @property
    def is_narrowed(self) -> bool:
        """By anything but time."""
        return bool(self.languages or self.source or self.tag or self.state)

    @property
    def last_moment(self) -> datetime | None:
        return self.end and self.end - timedelta(seconds=1)

    def over(self, period: str, present: datetime) -> "Filters":
        length = PERIODS[period][1]
        return replace(self, period=period, start=present - length if length else None, end=None)


class BoundaryField(forms.Field):
    """An ISO date or instant. As the end of a period, a date includes its whole day."""

    def __init__(self, is_end: bool) -> None:
        super().__init__(required=False)
        self.is_end = is_end

    def to_python(self, value: Any) -> datetime | None:
        if not value:
            return None
        try:
            # In an address typed by hand, the plus of an offset arrives as a space.
            moment = datetime.fromisoformat(value[:16] + value[16:].replace(" ", "+"))
        except ValueError:
            moment = None
        if moment is None or moment.year not in YEARS:
            raise forms.ValidationError(_("Write a date as 2026-03-01."))
        if self.is_end and len(value) <= len(date.max.isoformat()):
            moment = datetime.combine(moment.date() + timedelta(days=1), time())
        return moment if timezone.is_aware(moment) else timezone.make_aware(moment)


class LanguagesField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        code = forms.RegexField(r"^[a-z-]{2,8}\Z")
        return sorted({code.clean(item.lower()) for item in value or () if item})


class FilterForm(forms.Form):
    period = forms.ChoiceField(choices=[(key, key) for key in PERIODS], required=False)
    lang = LanguagesField(required=False)
    source = forms.ModelChoiceField(Source.objects.all(), required=False)
    story = forms.IntegerField(min_value=1, required=False)
    tag = forms.CharField(required=False)
    state = forms.ChoiceField(choices=STATES.items(), required=False)
    sort = forms.ChoiceField(choices=SORTS.items(), required=False)

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query)
        self.fields |= {"from": BoundaryField(is_end=False), "to": BoundaryField(is_end=True)}


def read_filters(query: QueryDict) -> Filters:
    """A named period is not yet turned into dates: `Filters.over` does that."""
    form = FilterForm(query)
    problems = [f"{name}: {errors[0]}" for name, errors in form.errors.items()]
    given = form.cleaned_data
    start, end = given.get("from"), given.get("to")
    if start and end and start >= end:
        problems.append(str(_("The period ends before it begins.")))
        start = end = None
    return Filters(
        period="" if start or end else given.get("period", ""),
        start=start,
        end=end,
        languages=given.get("lang", []),
        source=given.get("source"),
        story=given.get("story"),
        tag=given.get("tag", ""),
        state=given.get("state", ""),
        sort=given.get("sort") or "top",
        problems=problems,
    )
