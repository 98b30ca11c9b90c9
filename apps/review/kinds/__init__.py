"""What analysts can correct: one module for each sort of thing.

A module defines its `Kind`s and the functions that record them. Its `urlpatterns` join the
`review` namespace and its `router` joins the API, if it has them.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


@cache
def modules() -> tuple[ModuleType, ...]:
    return tuple(import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
