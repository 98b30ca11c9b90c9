"""From a query and its filters to article ids."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache

import numpy as np

from apps.articles.models import Article
from apps.glossary.services import current as current_glossary
from apps.language import get_language
from apps.language.registry import supported
from apps.search.engine import matching
from apps.search.engine.plan import Equivalent, Plan, make_plan
from apps.search.engine.query import parse
from apps.search.engine.waves import Wave
from apps.search.services.index import current_waves, read_positions
from apps.stories.models import Membership, Story

MOST_EQUIVALENTS = 12


@dataclass(frozen=True)
class Filters:
    languages: tuple[str, ...] = ()
    sources: tuple[int, ...] = ()
    since: datetime | None = None
    until: datetime | None = None
    """Not included."""
    tag: str = ""
    by_meaning: bool = False
    after_article: int = 0
    """Only what was stored after this article."""


@dataclass(frozen=True)
class Found:
    plan: Plan
    articles: list[int]
    """Best first. One that has just been deleted may still be among them."""
    complete: bool
    by_meaning: frozenset[int] = frozenset()
    """Those that lack the words as typed."""


def article_ids(query: str, filters: Filters | None = None, limit: int = 5000) -> list[int]:
    """The newest `limit` matches, best first. An empty query matches all. May raise `QueryError`."""
    found = find(query, filters or Filters(), limit).articles
    stored = set(Article.objects.filter(pk__any=found).values_list("pk", flat=True))
    return [pk for pk in found if pk in stored]


def find(query: str, filters: Filters, limit: int) -> Found:
    groups = parse(query)
    waves, removed = current_waves()
    langs = frozenset().union(*(wave.langs for wave in waves))
    plan = make_plan(groups, langs.union(supported()), _glossary_equivalents)
    only = np.array(_tagged(filters.tag), np.int64) if filters.tag else None
    passing = cache(lambda wave: wave.without(removed) & _passing(wave, filters, only))

    def search_in(plan: Plan, lang: str, limit: int) -> list[int]:
        def allowed(wave: Wave) -> np.ndarray:
            return passing(wave) & wave.written_in([lang])

        return matching.search(plan, waves, allowed, read_positions, limit).articles

    exact = matching.search(plan, waves, passing, read_positions, limit)
    if not filters.by_meaning:
        return Found(plan, exact.articles, exact.complete)
    from apps.search.services import meaning

    wanted = [lang for lang in supported() if lang in langs.intersection(filters.languages or langs)]
    widened, rankings = meaning.widen(groups, plan, wanted, search_in)
    fused = meaning.fuse(exact.articles, rankings)
    complete = exact.complete and len(fused) <= limit
    return Found(widened, fused[:limit], complete, frozenset(fused).difference(exact.articles))


def _tagged(tag: str) -> list[int]:
    stories = Story.objects.exclude(tags=[]).filter(tags__contains=[tag])
    return list(Membership.objects.filter(story__in=stories).values_list("article", flat=True))


def _glossary_equivalents(text: str, lang: str) -> list[Equivalent]:
    """The analysts' own entries. Learned ones are guesses, which only a search by meaning uses."""
    term = get_language(lang).term(text)
    spellings = (
        spelling
        for meaning in current_glossary().senses(term)
        if not meaning.learned
        for spelling in meaning.spellings
    )
    others = dict.fromkeys(Equivalent(one.lang, one.text) for one in spellings if one.term != term)
    return list(others)[:MOST_EQUIVALENTS]


def _passing(wave: Wave, filters: Filters, only: np.ndarray | None) -> np.ndarray:
    passing = wave["article"] > filters.after_article
    if only is not None:
        passing &= np.isin(wave["article"], only)
    if filters.languages:
        passing &= wave.written_in(filters.languages)
    if filters.sources:
        passing &= np.isin(wave["source"], filters.sources)
    if filters.since:
        passing &= wave["moment"] >= int(filters.since.timestamp())
    if filters.until:
        passing &= wave["moment"] < filters.until.timestamp()
    return passing
