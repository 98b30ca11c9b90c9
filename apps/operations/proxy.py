"""What changes behind a reverse proxy."""

from ipaddress import ip_address

from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """The last forwarded address, which our own proxy wrote. Any before it came from the client."""
    try:
        return str(ip_address(request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()))
    except ValueError:
        return request.META["REMOTE_ADDR"]
