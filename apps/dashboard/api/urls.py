from django.contrib.auth.decorators import login_not_required
from django.urls import path

from apps.dashboard.api.reference import reference
from apps.dashboard.api.root import api

patterns, application, namespace = api.urls
for pattern in patterns:
    # The API checks its own callers, who mostly have a token and no session.
    assert pattern.callback
    login_not_required(pattern.callback)

urlpatterns = [
    path("", reference),
    path("docs", reference, name="api_reference"),
    path("", (patterns, application, namespace)),
]
