from django.http import Http404, HttpRequest, HttpResponseBase

from apps.dashboard import exports
from apps.dashboard.filters import read_filters
from apps.dashboard.services import selection
from apps.ui.responses import refused
from apps.ui.tables import CONTENT_TYPES, TableError, table_response


def download(request: HttpRequest, kind: str, extension: str) -> HttpResponseBase:
    """Articles and stories take the filters of their lists; events and topics come whole."""
    if kind not in exports.KINDS or extension not in CONTENT_TYPES:
        raise Http404
    filters = selection.settle_period(read_filters(request.GET), default="all")
    if filters.problems:
        return refused(request, " ".join(filters.problems))
    if kind == "articles":
        rows = exports.article_rows(selection.matching_articles(filters))
    elif kind == "stories":
        rows = exports.story_rows(selection.matching_stories(filters))
    else:
        rows = exports.all_rows(kind)
    try:
        return table_response(rows, f"{kind}.{extension}")
    except TableError as error:
        return refused(request, str(error))
