from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django_htmx.http import HttpResponseClientRedirect

from apps.accounts.roles import require_role, role_needed


class AccessMiddleware(LoginRequiredMiddleware):
    """Every view needs a sign-in, and one that declares no role gets the default of `roles`."""

    def process_view(
        self,
        request: HttpRequest,
        view_func: Callable[..., HttpResponseBase],
        view_args: tuple[Any, ...],
        view_kwargs: dict[Any, Any],
    ) -> HttpResponseBase | None:
        if not getattr(view_func, "login_required", True):
            return None
        if not request.user.is_authenticated:
            if page := request.headers.get("HX-Current-URL"):
                # htmx would follow a redirect and put the sign-in form inside the page.
                return HttpResponseClientRedirect(redirect_to_login(urlsplit(page).path).url)
            return redirect_to_login(request.get_full_path())
        require_role(request, role_needed(request, view_func))
        return None
