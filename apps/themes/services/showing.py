"""Titles and digests, made for the few groups that a page shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from apps.analysis.services import load_analysed
from apps.articles.models import Article
from apps.themes.engine import digest
from apps.themes.engine.concept import Concept
from apps.themes.models import Group
from apps.ui.languages import in_desk_order

TITLE_CONCEPTS = 3
SPELLING_ARTICLES = 3
SPELLING_CHARACTERS = 1200


@dataclass(frozen=True)
class Abstract:
    article: Article
    sentences: list[tuple[int, int, str]]
    """Each with its start and end in the article's text."""


@dataclass(frozen=True)
class Shown:
    group: Group
    concepts: list[tuple[str, str]]
    """The leading ones, each with its language and as an article writes it."""
    digest: list[Abstract]

    @property
    def title(self) -> list[tuple[str, str]]:
        return self.concepts[:TITLE_CONCEPTS]

    @property
    def name(self) -> str:
        return " · ".join(text for _, text in self.title) or str(self.group.central or "")

    @property
    def languages(self) -> list[tuple[str, int]]:
        return [(code, self.group.languages[code]) for code in in_desk_order(self.group.languages)]


def show(groups: Sequence[Group], concepts: int, abstracts: slice) -> list[Shown]:
    """`abstracts` says which of each group's articles to give abstracts of."""
    wanted = {pk for group in groups for pk in group.articles[:SPELLING_ARTICLES] + group.articles[abstracts]}
    articles = Article.objects.select_related("source", "membership").in_bulk(wanted)
    analysed = load_analysed([pk for group in groups for pk in group.articles[abstracts]])
    shown = []
    for group in groups:
        dictionary = [(Concept(lang, tuple(terms)), weight) for lang, terms, weight in group.dictionary]
        leading = digest.leading_concepts(dictionary, concepts)
        samples = [articles[pk] for pk in group.articles[:SPELLING_ARTICLES] if pk in articles]
        texts = ((one.lang, f"{one.text[:SPELLING_CHARACTERS]}\n{one.title}") for one in samples)
        spelt = zip(leading, digest.spellings(leading, texts), strict=True)
        entries = []
        for pk in filter(analysed.__contains__, group.articles[abstracts]):
            spans = [
                analysed[pk].spans[number] for number in digest.abstract(analysed[pk].sentences, dictionary)
            ]
            entries.append(
                Abstract(articles[pk], [(start, end, articles[pk].text[start:end]) for start, end in spans])
            )
        shown.append(Shown(group, [(concept.lang, text) for concept, text in spelt], entries))
    return shown
