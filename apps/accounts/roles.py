"""Who may do what.

Without a declaration, anyone signed in may read a view and only analysts may post to it, so a
forgotten decorator never lets a viewer change the desk.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

View = TypeVar("View", bound=Callable[..., Any])
READING_METHODS = ("GET", "HEAD", "OPTIONS")


class Role(models.IntegerChoices):
    """Each role may do all that the lower ones may."""

    VIEWER = 1, gettext_lazy("Viewer")
    ANALYST = 2, gettext_lazy("Analyst")
    ADMIN = 3, gettext_lazy("Administrator")


def require_role(request: HttpRequest, role: Role) -> None:
    if getattr(request.user, "role", 0) < role:
        message = gettext("This needs the role “%(role)s”. An administrator can give it to you.")
        raise PermissionDenied(message % {"role": role.label})


def role_needed(request: HttpRequest, view: Callable[..., Any]) -> Role:
    default = Role.VIEWER if request.method in READING_METHODS else Role.ANALYST
    return getattr(view, "required_role", default)


def role_required(role: Role) -> Callable[[View], View]:
    """Guards a view or an API operation. `Role.VIEWER` opens a view of one's own data to posts."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            require_role(request, role)
            return view(request, *args, **kwargs)

        guarded.required_role = role  # type: ignore[attr-defined]
        return cast(View, guarded)

    return decorate
