import re

from django.utils.translation import gettext as _


class RefusedError(Exception):
    """Nothing was changed. The message tells the analyst why."""


def checked(text: str, longest: int, what: str) -> str:
    """The text, if it is short enough and PostgreSQL can store it."""
    if len(text) > longest:
        message = _("%(what)s may have at most %(longest)s characters; this one has %(length)s.")
        raise RefusedError(message % {"what": what, "longest": longest, "length": len(text)})
    if re.search("[\0\ud800-\udfff]", text):
        raise RefusedError(_("%(what)s cannot hold a null character or a broken surrogate.") % {"what": what})
    return text
