"""How alike two names sound, whatever their scripts.

Chinese and Thai spell foreign names by ear. Vowels come out differently each time, but the
consonants survive, give or take voicing and an r for an l.
"""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from anyascii import anyascii

_CONSONANTS = re.compile(r"dzh|shch|[cszt]h|ts|ng|[bcdfgjklmnpqrstvxz]")
_KINDS = {
    sound: kind
    for kind, sounds in {
        "p": "b p f v",
        "t": "d t th",
        "k": "g k c",
        "s": "s z x j q sh zh ch ts dzh shch",
        "l": "l r",
        "n": "n m ng",
    }.items()
    for sound in sounds.split()
}


@lru_cache(maxsize=100_000)
def skeleton(name: str) -> str:
    """The name's consonants, with those that stand in for each other written alike."""
    latin = anyascii(name.lower().replace("х", "h")).lower()  # Russian х would come out as kh
    kinds = "".join(_KINDS[sound] for sound in _CONSONANTS.findall(latin))
    return re.sub(r"(.)\1+", r"\1", kinds)


def likeness(name: str, other: str) -> float:
    """From 0 to 1. Names of few consonants score less, since they agree by chance."""
    first, second = skeleton(name), skeleton(other)
    if not first or first[0] != second[:1]:
        return 0.0
    shared = sum(block.size for block in SequenceMatcher(None, first, second).get_matching_blocks())
    return 2 * shared / (len(first) + len(second) + 1)
