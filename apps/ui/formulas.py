"""Keeps spreadsheets from running a CSV cell as a formula. No Django, so that file readers can use it."""

import re

# Apostrophes are included so that guarding can be undone exactly.
LOOKS_LIKE_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")


def guard_formula(text: str) -> str:
    """Spreadsheets take a cell that starts with an apostrophe as text."""
    return f"'{text}" if LOOKS_LIKE_FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    """The inverse of `guard_formula`, for reading an exported file back."""
    return text[1:] if text.startswith("'") and LOOKS_LIKE_FORMULA.match(text) else text
