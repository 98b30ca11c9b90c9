"""Fills the cache before any worker needs it, so that progress and failures are seen."""

from apps.language.model_files import model_folder
from apps.language.places import gazetteer
from apps.language.vocabulary import vocabulary


def prepare() -> None:
    model_folder()
    gazetteer()
    vocabulary()
