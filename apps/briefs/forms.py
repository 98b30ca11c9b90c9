"""What may be edited, for the pages and the API alike."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from apps.briefs.models import Brief, Quotation, Section
from apps.briefs.services.editing import BriefError
from apps.ui.languages import DESK_LANGUAGES

EDITABLE: dict[type, dict[str, forms.Field]] = {
    Brief: {
        "title": forms.CharField(max_length=200),
        "introduction": forms.CharField(max_length=20_000, required=False),
        "prepared_by": forms.CharField(max_length=200, required=False),
        "language": forms.ChoiceField(choices=[(code, code) for code in DESK_LANGUAGES]),
        "leaves_room": forms.BooleanField(required=False),
    },
    Section: {
        "heading": forms.CharField(max_length=1000),
        "translation": forms.CharField(max_length=1000, required=False),
        "comment": forms.CharField(max_length=20_000, required=False),
    },
    Quotation: {
        "text": forms.CharField(max_length=5000),
        "translation": forms.CharField(max_length=5000, required=False),
        "included": forms.BooleanField(required=False),
    },
}


def cleaned(model: type, given: dict[str, Any]) -> dict[str, Any]:
    values = {}
    for name, value in given.items():
        if name not in EDITABLE[model]:
            raise BriefError(_("“%(name)s” cannot be edited.") % {"name": name[:40]})
        try:
            values[name] = EDITABLE[model][name].clean(value)
        except ValidationError as error:
            raise BriefError(f"{name.replace('_', ' ').capitalize()}: {' '.join(error.messages)}") from error
    return values
