import re

from django import template

register = template.Library()


@register.filter
def without_options(message: object) -> str:
    """The readers name the command's option that settles a matter; a page has a field for it."""
    return re.sub(r" \(--[a-z][^()]*\)", "", str(message))
