from django.urls import path

from apps.glossary import views

app_name = "glossary"
urlpatterns = [
    path("glossary/", views.entries, name="list"),
    path("glossary/new/", views.edit, name="add"),
    path("glossary/<int:pk>/", views.edit, name="edit"),
    path("glossary/mark/<slug:status>/", views.change_status, name="status"),
    path("glossary/import/", views.import_table, name="import"),
    path("glossary/export.<slug:kind>", views.export_table, name="export"),
]
