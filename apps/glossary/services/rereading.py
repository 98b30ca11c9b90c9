"""Bringing a change of the analysts' words to the articles that are already stored."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from apps.articles.models import Article
from apps.articles.services import present
from apps.glossary.models import Rereading, Status, Word
from apps.language import get_language
from apps.work.queue import announce
from apps.work.stage import Change

PERIOD = timedelta(days=30)
ARTICLES_SEARCHED = 50_000
WORDS_A_ROUND = 2000


@contextmanager
def rereading() -> Iterator[None]:
    """Notes the words that the block adds to the tokenisers or takes from them."""
    before = _taught_words()
    yield
    Rereading.objects.bulk_create(Rereading(lang=lang, text=text) for lang, text in before ^ _taught_words())


def reread_articles() -> int:
    """Has the recent articles with a noted word analysed again. Call it in a transaction."""
    noted = list(Rereading.objects.select_for_update(skip_locked=True).order_by("pk")[:WORDS_A_ROUND])
    found: list[int] = []
    for lang in {word.lang for word in noted}:
        fold = get_language(lang).fold
        words = re.compile("|".join(re.escape(fold(word.text)) for word in noted if word.lang == lang))
        recent = Article.objects.filter(lang=lang, moment__gte=present() - PERIOD).order_by("-moment")
        for pk, title, text in recent.values_list("pk", "title", "text")[:ARTICLES_SEARCHED].iterator():
            if words.search(fold(f"{title}\n{text}")):
                found.append(pk)
    announce(Change.ARTICLE_STORED, found)
    Rereading.objects.filter(pk__in=[word.pk for word in noted]).delete()
    return len(found)


def _taught_words() -> set[tuple[str, str]]:
    """Spaces cut the other languages' words, so no entry changes their terms."""
    words = Word.objects.filter(entry__status=Status.OWN).order_by().values_list("lang", "text")
    return {(lang, text) for lang, text in words if not get_language(lang).spaced}
