"""Uploading files, and the history of imports."""

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from apps.accounts.models import SignedInRequest
from apps.accounts.roles import Role, role_required
from apps.articles.engine.limits import MEGABYTE, UPLOAD_BYTES
from apps.articles.forms import OptionsForm
from apps.articles.models import Import
from apps.articles.services import uploads
from apps.articles.services.outcome import outcome_of
from apps.ui.paging import page_of
from apps.ui.responses import done, refused
from apps.ui.tables import table_response

IMPORTS_A_PAGE = 30
ROWS_SHOWN = 8
REFUSALS_PREVIEWED = 3
REFUSALS_SHOWN = 50


def imports(request: SignedInRequest) -> HttpResponse:
    page = page_of(request, Import.objects.order_by("-pk").defer("notes", "options"), IMPORTS_A_PAGE)
    return render(request, "articles/imports.html", {"page": page})


@role_required(Role.ANALYST)
@require_POST
def upload(request: SignedInRequest) -> HttpResponse:
    files = request.FILES.getlist("files")
    if not files:
        return refused(request, _("Choose at least one file."))
    if sum(file.size or 0 for file in files) > UPLOAD_BYTES:
        too_large = _(
            "An upload may hold %(size)d MB. Pack the files with gzip or ZIP, or use “newsdesk import”."
        )
        return refused(request, too_large % {"size": UPLOAD_BYTES // MEGABYTE})
    origin = uploads.receive(files, request.user.username)
    return done(request, go_to=reverse("articles:preview", args=[origin.pk]))


@role_required(Role.ANALYST)
def preview(request: SignedInRequest, pk: int) -> HttpResponse:
    origin = get_object_or_404(Import, pk=pk)
    if origin.state in uploads.UNFINISHED or not origin.parts.exists():
        return done(request, go_to=origin.get_absolute_url())
    given = request.POST or request.GET
    form = OptionsForm(given) if given else OptionsForm.with_options(origin.options)
    if request.method == "POST" and form.is_valid():
        uploads.start(origin, form.options())
        return done(request, go_to=origin.get_absolute_url())
    found = uploads.preview(origin, form.options())
    form.offer_columns(found.remarks.column_names, found.remarks.columns)
    context = {
        "origin": origin,
        "form": form,
        "rows": found.rows[:ROWS_SHOWN],
        "refusals": found.refusals[-REFUSALS_PREVIEWED:],  # a question ends its file, so it comes last
        "notes": found.remarks.lines(),
        "has_columns": bool(found.remarks.column_names),
    }
    return render(request, "articles/preview.html", context)


@role_required(Role.ANALYST)
@require_POST
def discard(request: SignedInRequest, pk: int) -> HttpResponse:
    Import.objects.filter(pk=pk, state=Import.State.PREVIEW).delete()
    return done(request, go_to=reverse("articles:imports"))


def import_page(request: SignedInRequest, pk: int) -> HttpResponse:
    origin = get_object_or_404(Import, pk=pk)
    if origin.state == Import.State.PREVIEW:
        return redirect("articles:preview", pk)
    context = {
        "origin": origin,
        "outcome": outcome_of(origin),
        "refusals": origin.refused_rows.order_by("pk")[:REFUSALS_SHOWN],
        "can_read_again": origin.state not in uploads.UNFINISHED and origin.parts.exists(),
    }
    return render(request, "articles/import.html", context)


def refused_rows(request: SignedInRequest, pk: int) -> HttpResponseBase:
    columns = ("file", "place", "cause", "content")
    rows = get_object_or_404(Import, pk=pk).refused_rows.order_by("pk").values(*columns)
    return table_response(rows.iterator(), f"refused-{pk}.csv", columns)
