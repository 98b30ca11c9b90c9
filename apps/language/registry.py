"""Finds the languages: each module of `languages` is named by its code and defines `LANGUAGE`."""

import pkgutil
from functools import cache
from importlib import import_module

from apps.language import languages
from apps.language.base import Language


@cache
def supported() -> dict[str, Language]:
    codes = sorted(module.name for module in pkgutil.iter_modules(languages.__path__))
    return {code: import_module(f"{languages.__name__}.{code}").LANGUAGE for code in codes}


@cache
def get_language(code: str) -> Language:
    """The language's own module if it has one, else the general path."""
    return supported().get(code) or Language(code)
