"""What a reader chooses in the address. A value that makes no sense gives the default."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from apps.topics.services.sides import SIDES, Sides

PERIODS = {
    "day": (_("24 hours"), timedelta(days=1)),
    "week": (_("Week"), timedelta(days=7)),
    "month": (_("Month"), timedelta(days=30)),
    "all": (_("All"), None),
}


@dataclass(frozen=True)
class Choice:
    """A row of links, of which one is current."""

    parameter: str
    label: Any
    options: Mapping[str, Any]
    value: str


def choose(
    request: HttpRequest, parameter: str, label: Any, options: Mapping[str, Any], default: str
) -> Choice:
    asked = request.GET.get(parameter, "")
    return Choice(parameter, label, options, asked if asked in options else default)


def choose_sides(request: HttpRequest) -> tuple[Choice, Sides]:
    choice = choose(
        request, "sides", _("Sides"), {key: sides.label for key, sides in SIDES.items()}, "language"
    )
    return choice, SIDES[choice.value]


def choose_period(request: HttpRequest, present: datetime) -> tuple[Choice, datetime | None]:
    choice = choose(request, "period", _("Period"), {key: own[0] for key, own in PERIODS.items()}, "month")
    length = PERIODS[choice.value][1]
    return choice, present - length if length else None
