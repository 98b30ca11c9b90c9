from django.urls import path

from apps.operations import views

app_name = "operations"

urlpatterns = [
    path("status/", views.status_page, name="status"),
    path("status/retry/", views.retry, name="retry_all"),
    path("status/retry/<int:pk>/", views.retry, name="retry"),
    path("status/errors/<int:pk>/", views.failure_details, name="failure"),
    path("health", views.health, name="health"),
    path("metrics", views.metrics, name="metrics"),
]
