"""Events as a page shows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.articles.models import Article
from apps.events.engine.disagreements import disagreements
from apps.events.engine.event import Basis, Event, Mention
from apps.events.services import Quotation, Quoter
from apps.language.places import name_of

LANGUAGES_QUOTED = 2
FIGURES = {
    "dead": gettext_lazy("Dead"),
    "injured": gettext_lazy("Injured"),
    "missing": gettext_lazy("Missing"),
    "displaced": gettext_lazy("Displaced"),
    "arrested": gettext_lazy("Arrested"),
}
BASES = {
    Basis.ANALYST: (gettext_lazy("Date corrected"), gettext_lazy("An analyst set this date.")),
    Basis.STATED: (gettext_lazy("Date stated"), gettext_lazy("A report gives this date.")),
    Basis.CONTEXT: (
        gettext_lazy("Date inferred"),
        gettext_lazy("No report dates this. It is the day of the news around it."),
    ),
    Basis.REPORT: (
        gettext_lazy("Date inferred"),
        gettext_lazy("No report dates this. It is the day when it was first reported."),
    ),
}


def spelled(iso_date: str) -> str:
    if not iso_date:
        return _("Undated")
    pattern = {10: "j M Y", 7: "F Y", 4: "Y"}[len(iso_date)]
    return date_format(date.fromisoformat(f"{iso_date}-01-01"[:10]), pattern)


@dataclass(frozen=True)
class Entry:
    event: Event
    quotations: list[Quotation]
    """The best sentence, and the best in another language."""
    articles: list[Article]
    """In order of publication."""

    @property
    def day(self) -> str:
        return spelled(self.event.date)

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(article.source.name for article in self.articles if article.source))

    @property
    def languages(self) -> set[str]:
        return {mention.lang for mention in self.event.mentions}

    @property
    def is_stated(self) -> bool:
        return self.event.basis >= Basis.STATED

    @property
    def basis(self) -> tuple[object, object] | None:
        """In two words, and in a sentence."""
        return BASES.get(self.event.basis)

    @property
    def places(self) -> list[str]:
        return [name_of(key, "en") for key in self.event.where]

    @property
    def disputes(self) -> list[tuple[object, list[tuple[int, Quotation, int]]]]:
        """For each kind, every figure with its first report and the number of reports that repeat it."""
        by_id = {article.pk: article for article in self.articles}
        return [
            (
                FIGURES[kind],
                [
                    (value, Quotation(claims[0][0], by_id[claims[0][0].article]), len(claims) - 1)
                    for value, claims in by_value.items()
                ],
            )
            for kind, by_value in disagreements(m for m in self.event.mentions if m.article in by_id).items()
        ]


def entries_of(events: Sequence[Event], lang: str) -> list[Entry]:
    """In two queries, of which only the one for the quoted sentences reads any text."""
    quoted = [_quoted(event, lang) for event in events]
    quote = Quoter(mention for mentions in quoted for mention in mentions)
    articles = Quoter((mention for event in events for mention in event.mentions), with_text=False).articles
    return [
        Entry(event, quote(mentions), own)
        for event, mentions in zip(events, quoted, strict=True)
        if quote(mentions) and (own := [articles[pk] for pk in event.articles if pk in articles])
    ]


def _quoted(event: Event, lang: str) -> list[Mention]:
    best = [event.best(code) for code in {mention.lang for mention in event.mentions}]
    return sorted(best, key=lambda mention: (mention.lang != lang, -mention.merit))[:LANGUAGES_QUOTED]
