import sys
from typing import Any

from django.apps import AppConfig
from django.core.signals import got_request_exception
from django.http import HttpRequest


class OperationsConfig(AppConfig):
    name = "apps.operations"

    def ready(self) -> None:
        got_request_exception.connect(record_page_error)


def record_page_error(request: HttpRequest | None, **_: Any) -> None:
    from apps.work import failures

    if error := sys.exception():
        # The view's name, since an address may hold a secret or what someone searched for.
        match = request.resolver_match if request else None
        failures.record(f"page {match.view_name}" if match else "page", error)
