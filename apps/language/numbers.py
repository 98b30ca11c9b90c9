"""Numbers in one spelling, so that 1.2万, 12,000 and ๑๒ พัน can be compared."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_PLAIN = re.compile(r"[0-9]{1,15}(?:\.[0-9]+)?")


def canonical_digits(word: str, decimal_comma: bool) -> str:
    """The word in ASCII digits with a decimal point and no grouping, or "" if it is no number."""
    if not _NUMBER.fullmatch(word):
        return ""
    word = "".join(str(unicodedata.digit(character, character)) for character in word)
    if _GROUPED.fullmatch(word) and not (decimal_comma and word.count(",") == 1):
        return word.replace(",", "")
    return word.replace(",", ".")


def value_of(term: str, number_words: Mapping[str, float]) -> float | None:
    return float(term) if _PLAIN.fullmatch(term) else number_words.get(term)


def values(
    terms: Sequence[str], number_words: Mapping[str, float], scale_words: Mapping[str, float]
) -> list[float]:
    """The quantities that the terms state, in order, with words such as "million" multiplied in."""
    found = []
    for position in [i for i, term in enumerate(terms) if term[0] <= "9" or term in number_words]:
        value = value_of(terms[position], number_words)
        if value is None:
            continue
        for following in terms[position + 1 : position + 3]:
            if following not in scale_words:
                break
            value *= scale_words[following]
        found.append(value)
    return found
