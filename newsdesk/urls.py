"""Each app's urls.py holds its full paths."""

from importlib.util import find_spec

from django.conf import settings
from django.urls import include, path

handler500 = "apps.operations.views.server_error"

urlpatterns = [path("", include(f"{app}.urls")) for app in settings.DESK_APPS if find_spec(f"{app}.urls")]
urlpatterns.append(path("api/", include("apps.dashboard.api.urls")))
