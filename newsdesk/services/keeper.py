"""The process that keeps a desk's private servers up for as long as any command uses them.

Each command holds a shared lock on the "users" file. The keeper waits for an exclusive one, which it
gets when the last command ends or is killed, and then stops the servers.
"""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import IO

from newsdesk.paths import cache_folder, data_folder, socket_folder
from newsdesk.services import locks
from newsdesk.services.folders import lock_file, log_file
from newsdesk.services.servers import PostgreSQL, Valkey, private_servers

CHECK_SECONDS = 0.5


def is_running() -> bool:
    return not locks.is_free(lock_file("keeper"), shared=True)


def start() -> None:
    """The caller is a user, holds the "door" lock and has seen that no keeper runs."""
    with locks.hold(lock_file("keeper")) as lock, log_file("keeper").open("ab") as log:
        keeper = subprocess.Popen(
            [sys.executable, "-m", __name__, str(lock.fileno())],
            cwd=Path(__file__).parents[2],
            env={**os.environ, "NEWSDESK_DATA": str(data_folder()), "NEWSDESK_CACHE": str(cache_folder())},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=[lock.fileno()],
            start_new_session=True,
        )
    _started.append(keeper)


def wait_unless_used() -> None:
    """For a command that has left: return once the servers are down or seen to have other users."""
    users = lock_file("users")
    while is_running():
        if not locks.is_free(users) and locks.is_free(users, shared=True) and is_running():
            return
        time.sleep(0.01)
    while _started:
        _started.pop().wait()
    if last := locks.try_hold(users):
        with last:
            _stop_servers()  # Needed only if the keeper was killed.


_started: list[subprocess.Popen[bytes]] = []


def _stop_servers() -> None:
    Valkey().stop()
    PostgreSQL().stop()
    shutil.rmtree(socket_folder(), ignore_errors=True)


def _keep(keeper_lock: int) -> None:
    unused = threading.Event()
    held: list[IO[str]] = []

    def wait_for_last_user() -> None:
        held.append(locks.hold(lock_file("users")))
        unused.set()

    # A service manager signals every process at once, and the users still need the servers to wind up.
    signal.signal(signal.SIGTERM, lambda *_: None)
    threading.Thread(target=wait_for_last_user, daemon=True).start()
    servers = private_servers()
    while not unused.is_set():
        for server in servers:
            if server.has_died():
                server.start()
        unused.wait(CHECK_SECONDS)
    for server in servers:
        server.stop()
    shutil.rmtree(socket_folder(), ignore_errors=True)
    # Given up before "users", so that a command waiting to join finds no keeper and starts one.
    os.close(keeper_lock)


if __name__ == "__main__":
    _keep(int(sys.argv[1]))
