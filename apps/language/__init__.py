"""Text to sentences, terms, names, numbers, places and vectors. Nothing here needs Django."""

from apps.language.detection import detect
from apps.language.registry import get_language

__all__ = ["detect", "get_language"]
