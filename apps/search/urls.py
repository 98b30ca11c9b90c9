from django.urls import path

from apps.search import views

app_name = "search"
urlpatterns = [
    path("search/", views.search, name="search"),
    path("search/save/", views.save, name="save"),
    path("search/restore/", views.restore_saved, name="restore"),
    path("search/saved/<int:pk>/", views.open_saved, name="saved"),
    path("search/saved/<int:pk>/new/", views.count_new, name="count_new"),
    path("search/saved/<int:pk>/delete/", views.delete_saved, name="delete"),
]
