"""Dates as a brief prints them: spelled out, since its readers order day and month differently."""

from datetime import date, datetime

from django.utils.formats import date_format
from django.utils.translation import gettext as _


def long_day(day: date) -> str:
    return date_format(day, "j F Y")


def period(first: date, last: date) -> str:
    if first == last:
        return long_day(last)
    return f"{date_format(first, 'j F' if first.year == last.year else 'j F Y')} – {long_day(last)}"


def publication(iso: str) -> str:
    """On the publisher's own clock, and no more exactly than is known."""
    if not iso:
        return _("undated")
    moment = datetime.fromisoformat(iso)
    return long_day(moment) + (f", {moment:%H:%M} {moment.tzname()}" if moment.tzinfo else "")
