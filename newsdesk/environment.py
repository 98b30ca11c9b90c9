"""The settings that come from environment variables and are needed before Django starts."""

import os
import secrets
from urllib.parse import quote

from newsdesk.paths import secret_key_file, socket_folder

PRIVATE_NAME = "newsdesk"
"""The private server's database and its owner."""


def has_private_database() -> bool:
    return not os.environ.get("DATABASE_URL")


def has_private_broker() -> bool:
    return not os.environ.get("CELERY_BROKER_URL")


def database_url() -> str:
    if has_private_database():
        return f"postgresql://{PRIVATE_NAME}@{quote(str(socket_folder()), safe='')}:5432/{PRIVATE_NAME}"
    return os.environ["DATABASE_URL"]


def broker_url() -> str:
    if has_private_broker():
        return f"redis+socket://{socket_folder() / 'valkey'}"
    return os.environ["CELERY_BROKER_URL"]


def secret_key() -> str:
    if key := os.environ.get("NEWSDESK_SECRET_KEY"):
        return key
    try:
        return secret_key_file().read_text().strip()
    except OSError:
        # Commands such as `check` open no desk, and sign nothing that outlives them.
        return secrets.token_urlsafe(50)
