"""File locks. The system drops one when its last holder dies, however that happens.

These are plain `flock` locks, since they must be shared among many holders and handed to child programs.
"""

import fcntl
from pathlib import Path
from typing import IO


def hold(path: Path, shared: bool = False) -> IO[str]:
    """Wait for the lock. Closing the returned file gives it up."""
    file = path.open("a+")
    fcntl.flock(file, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
    return file


def try_hold(path: Path, shared: bool = False) -> IO[str] | None:
    file = path.open("a+")
    try:
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        return None
    return file


def is_free(path: Path, shared: bool = False) -> bool:
    file = try_hold(path, shared)
    if file:
        file.close()
    return file is not None
