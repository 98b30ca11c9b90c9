"""Where a desk keeps its files. Nothing here imports Django or creates a folder."""

import hashlib
import os
from pathlib import Path

import platformdirs

# A socket's whole path holds about 100 bytes, and PostgreSQL adds a name of its own.
LONGEST_SOCKET_FOLDER = 80


def is_root() -> bool:
    return os.geteuid() == 0


def data_folder() -> Path:
    """This desk's database, secret key and logs."""
    # Under root the database runs as another user, who cannot enter root's home.
    default = "/var/lib/newsdesk" if is_root() else platformdirs.user_data_dir("newsdesk")
    return _folder("NEWSDESK_DATA", default)


def cache_folder() -> Path:
    """Downloaded programs and the model, shared by all desks."""
    default = "/var/cache/newsdesk" if is_root() else platformdirs.user_cache_dir("newsdesk")
    return _folder("NEWSDESK_CACHE", default)


def socket_folder() -> Path:
    """Where the private servers listen: in the data folder, if an address can spell that path."""
    inside = data_folder() / "sockets"
    spelled = os.fsencode(inside)
    is_plain = spelled.translate(None, b"/._-").isalnum()
    if is_plain and len(spelled) <= LONGEST_SOCKET_FOLDER:
        return inside
    return Path("/tmp") / f"newsdesk-{hashlib.sha256(spelled).hexdigest()[:16]}"  # noqa: S108


def secret_key_file() -> Path:
    return data_folder() / "secret-key"


def _folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().resolve()
