from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from apps.accounts.models import SignedInRequest
from apps.accounts.roles import Role, role_required
from apps.dashboard.services import sample
from apps.ui.responses import done


@role_required(Role.ANALYST)
@require_POST
def load(request: SignedInRequest) -> HttpResponse:
    sample.load(request.user.username)
    return done(request)


@role_required(Role.ANALYST)
@require_POST
def remove(request: HttpRequest) -> HttpResponse:
    text = _("The sample’s %(count)d articles are removed.") % {"count": sample.remove()}
    return done(request, text)
