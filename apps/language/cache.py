"""Things that are built once into the cache folder, which all desks share."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from newsdesk.paths import cache_folder


def built(name: str, build: Callable[[Path], None]) -> Path:
    """The folder `name`, filled by `build` unless it is there. It appears whole or not at all."""
    folder = cache_folder() / "language" / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / f"{name}.lock"):
            if not folder.exists():
                draft = folder.parent / f"{name}.draft"
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                build(draft)
                draft.rename(folder)
    return folder
