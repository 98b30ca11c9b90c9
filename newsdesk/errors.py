"""Errors whose cause lies outside the program, and what to say about them."""

import errno

from django.db import InterfaceError, OperationalError

DISK_FULL = "The disk is full. Nothing stored is lost: free some space and run the command again."
DATABASE_AWAY = "The database went away. Nothing stored is lost: run the command again."

# SQLSTATE classes: lost connection, deadlock, lack of resources, shutdown, and trouble with files.
CIRCUMSTANCES = ("08", "40", "53", "57P", "58")


class DeskError(Exception):
    """Something the user can put right. The command prints the message without a traceback."""


def is_circumstantial(error: BaseException) -> bool:
    """Whether the database's state is to blame, so that the same work may well succeed later."""
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    state = getattr(error.__cause__, "sqlstate", None)
    return state is None or state.startswith(CIRCUMSTANCES)


def is_disk_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return getattr(error.__cause__, "sqlstate", None) == "53100"
