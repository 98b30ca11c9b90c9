from django.urls import path

from apps.recommendations.views import actions, atom, reading

app_name = "recommendations"

urlpatterns = [
    path("for-you/", reading.for_you, name="for_you"),
    path("for-you/begin/", actions.begin, name="begin"),
    path("for-you/following/", reading.following, name="following"),
    path("for-you/following/topics/<int:pk>/", reading.development, name="development"),
    path("for-you/notices/read/", actions.read_notices, name="read_notices"),
    path("for-you/profile/", reading.profile, name="profile"),
    path("for-you/profile/erase/", actions.erase, name="erase"),
    path("for-you/profile/reads/<int:pk>/forget/", actions.forget_read, name="forget_read"),
    path("for-you/feed/renew/", actions.renew_feed, name="renew_feed"),
    path("for-you/feed/close/", actions.close_feed, name="close_feed"),
    path("for-you/feed/<slug:secret>.atom", atom.feed, name="feed"),
    path("interests/<int:pk>/remove/", actions.remove, name="remove"),
    path("interests/<slug:stance>/terms/", actions.terms, name="terms"),
    path("interests/<slug:stance>/<slug:kind>/<int:pk>/", actions.declare, name="declare"),
    path("interests/<slug:stance>/<slug:kind>/<int:pk>/retract/", actions.retract, name="retract"),
]
