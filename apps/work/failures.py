"""The last errors, kept in the database so that the status page shows those of every machine."""

import errno
import traceback
from contextlib import suppress

from django.db import Error, InterfaceError, OperationalError

from apps.work.models import Failure
from newsdesk.errors import DeskError

KEPT = 200
LONGEST_MESSAGE = 500
LONGEST_DETAILS = 8000
DISK_FULL = "The disk is full. Nothing stored is lost: free some space and run the command again."

# SQLSTATE classes: lost connection, deadlock, lack of resources, shutdown, and trouble with files.
CIRCUMSTANCES = ("08", "40", "53", "57P", "58")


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


def describe(error: BaseException) -> str:
    return _storable(f"{type(error).__name__}: {error}")[:LONGEST_MESSAGE]


def explain(error: BaseException) -> str:
    """What to tell the user of a command that this error has ended."""
    if is_disk_full(error):
        return DISK_FULL
    if isinstance(error, DeskError):
        return str(error)
    return "".join(traceback.format_exception(error))[-LONGEST_DETAILS:]


def record(place: str, error: BaseException | str) -> None:
    if isinstance(error, str):
        message, details = error, ""
    else:
        message, details = describe(error), _storable("".join(traceback.format_exception(error)))
    with suppress(Error):  # The database may be what failed; the log has the error too.
        failure = Failure.objects.create(place=place, message=message, details=details[-LONGEST_DETAILS:])
        Failure.objects.filter(pk__lte=failure.pk - KEPT).delete()


def _storable(text: str) -> str:
    return text.replace("\0", "").encode(errors="replace").decode()
