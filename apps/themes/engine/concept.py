from typing import NamedTuple

from apps.language import get_language


class Concept(NamedTuple):
    """A word or a phrase, as its normalised terms."""

    lang: str
    terms: tuple[str, ...]

    @property
    def term(self) -> str:
        """As the glossary writes it."""
        return (" " if get_language(self.lang).spaced else "").join(self.terms)
