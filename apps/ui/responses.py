"""How an action answers: in place, with a toast that may offer Undo."""

from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event


def toast(request: HttpRequest, text: str, undo_url: str = "") -> None:
    """Shows `text` with this response or the next page. Undo posts to `undo_url`."""
    messages.success(request, text, extra_tags=undo_url)


def done(request: HttpRequest, text: str = "", undo_url: str = "", go_to: str = "") -> HttpResponse:
    """Closes the dialog and renews the page's `data-live` parts, or else goes to `go_to`."""
    if text:
        toast(request, text, undo_url)
    if "HX-Request" not in request.headers:
        return HttpResponseRedirect(go_to or _referring_page(request))
    if go_to:
        return HttpResponseClientRedirect(go_to)
    return trigger_client_event(HttpResponse(status=204), "changed")


def refused(request: HttpRequest, reason: str) -> HttpResponse:
    """Says why nothing was done, and leaves the page and its dialog as they are."""
    messages.error(request, reason)
    if "HX-Request" not in request.headers:
        return HttpResponseRedirect(_referring_page(request))
    return HttpResponse(status=204)


def as_toast(message: Message) -> dict[str, str]:
    return {"text": str(message), "level": message.level_tag, "undo": message.extra_tags or ""}


def _referring_page(request: HttpRequest) -> str:
    page = request.headers.get("Referer", "")
    return page if url_has_allowed_host_and_scheme(page, {request.get_host()}) else "/"
