"""Corrections to a story's timeline: redating, hiding and merging events."""

from apps.review.kinds.events.api import router
from apps.review.kinds.events.views import urlpatterns

__all__ = ["router", "urlpatterns"]
