from django.urls import path

from apps.themes import views

app_name = "themes"
urlpatterns = [
    path("regroup/", views.regroup, name="regroup"),
    path("regroup/themes/", views.themes, name="themes"),
    path("regroup/themes/<int:pk>/", views.theme, name="theme"),
    path("regroup/themes/<int:pk>/keep/", views.keep, name="keep"),
    path("regroup/collections/", views.collections, name="collections"),
    path("regroup/collections/<int:pk>/", views.collection, name="collection"),
    path("regroup/collections/<int:pk>/rename/", views.rename, name="rename"),
    path("regroup/collections/<int:pk>/delete/", views.delete, name="delete"),
]
