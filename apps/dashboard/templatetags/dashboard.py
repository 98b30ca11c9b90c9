import re
from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from apps.dashboard.filters import PERIODS, SORTS, STATES, Filters
from apps.dashboard.services.selection import MOST_COUNTED
from apps.ui.languages import DESK_LANGUAGES, in_desk_order
from apps.ui.text import mark_spans

register = template.Library()


@register.simple_tag
def paragraphs(text: str, marks: list[tuple[int, int]]) -> SafeString:
    """A <p> for each line of `text`. The page scrolls to the first of `marks`, offsets in the whole text."""
    lines = []
    for line in re.finditer(r"\S[^\r\n]*", text):
        within = [(start - line.start(), end - line.start()) for start, end in marks]
        lines.append([mark_spans(line[0], within, scroll=True)])
    return format_html_join("", "<p>{}</p>", lines)


@register.filter
def with_code(text: str) -> SafeString:
    """Shows what stands between backticks as code."""
    parts = re.findall(r"([^`]*)(?:`([^`]*)`?|\Z)", text)
    marked = ((plain, format_html("<code>{}</code>", code) if code else "") for plain, code in parts)
    return format_html_join("", "{}{}", marked)


@register.filter
def capped(count: int) -> str:
    """Counting stops at a thousand, so that its cost does not grow with the archive."""
    return f"{MOST_COUNTED - 1}+" if count >= MOST_COUNTED else intcomma(count)


@register.inclusion_tag("dashboard/filters.html", takes_context=True)
def filter_bar(context: template.RequestContext, filters: Filters, kind: str) -> dict[str, Any]:
    """`kind` is what the list holds: "stories", "articles" or "new"."""
    languages = [
        (code, sorted(set(filters.languages) ^ {code}))
        for code in in_desk_order([*DESK_LANGUAGES, *filters.languages])
    ]
    kept = [
        (name, value)
        for name, values in context["request"].GET.lists()
        for value in values
        if name not in ("from", "to", "period", "page")
    ]
    return {
        "request": context["request"],
        "filters": filters,
        "kind": kind,
        "periods": [(key, label) for key, (label, _) in PERIODS.items()],
        "languages": languages,
        "sorts": SORTS,
        "sort_label": SORTS[filters.sort],
        "states": STATES,
        "state_label": STATES[filters.state],
        "kept": kept,
    }
