"""Finds time expressions and resolves them against the day of publication.

A language is one module here, named by its code, that holds a `GRAMMAR`.
"""

from apps.language.times.finder import TimeExpression, find_times
from apps.language.times.period import Period

__all__ = ["Period", "TimeExpression", "find_times"]
