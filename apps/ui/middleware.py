from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django_htmx.http import trigger_client_event

from apps.ui.responses import as_toast


class PageMiddleware:
    """Shows times on the reader's clock, and hands messages to htmx requests as toasts."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with timezone.override(_browser_time_zone(request)):
            response = self.get_response(request)
        # Otherwise the Back button may show a cached fragment in place of the page.
        patch_vary_headers(response, ["HX-Request"])
        if "HX-Request" in request.headers and not _leaves_page(response):
            toasts = [as_toast(message) for message in get_messages(request)]
            if toasts:
                trigger_client_event(response, "toasts", {"toasts": toasts})
        return response


def _browser_time_zone(request: HttpRequest) -> ZoneInfo | None:
    if name := request.COOKIES.get("time_zone"):
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):
            return ZoneInfo(unquote(name))
    return None


def _leaves_page(response: HttpResponse) -> bool:
    return any(header in response for header in ("Location", "HX-Redirect", "HX-Refresh"))
