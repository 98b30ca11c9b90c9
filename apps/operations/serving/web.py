"""The web server."""

import socket
from typing import Any

from gunicorn.app.base import BaseApplication

from newsdesk.environment import cores
from newsdesk.errors import DeskError

MOST_PROCESSES = 4
THREADS = 6


def listen(host: str, port: int) -> socket.socket:
    """The supervisor owns the socket, so visitors queue up instead of failing while the server restarts."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        cause = str(error).partition(" (while")[0].rpartition("] ")[2]
        raise DeskError(
            f"Cannot listen on {host} port {port}: {cause}. Choose another with --port."
        ) from error


class WebServer(BaseApplication):
    def __init__(self, listener: socket.socket) -> None:
        self.descriptor = listener.detach()
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self.descriptor}",
            "worker_class": "gthread",
            "workers": min(cores(), MOST_PROCESSES),
            "threads": THREADS,
            "preload_app": True,
            "timeout": 120,
            "graceful_timeout": 2,
            # Longer than clients and proxies keep a connection, so that none sends into one just closed.
            "keepalive": 120,
            # A Thai letter takes nine bytes in an address.
            "limit_request_line": 8190,
            "loglevel": "warning",
            "control_socket_disable": True,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from newsdesk.wsgi import application

        return application


def run(listener: socket.socket) -> None:
    WebServer(listener).run()
