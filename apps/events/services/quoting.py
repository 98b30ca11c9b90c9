"""Gives mentions their words and sources."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from apps.articles.models import Article
from apps.events.engine.event import Event, Mention
from apps.events.engine.salience import key_events
from apps.events.services.timelines import timelines


@dataclass(frozen=True)
class Quotation:
    mention: Mention
    article: Article

    @property
    def text(self) -> str:
        return self.article.text[self.mention.start : self.mention.end]

    @property
    def figure_spans(self) -> list[tuple[int, int]]:
        """Within `text`."""
        start = self.mention.start
        return [(figure.start - start, figure.end - start) for figure in self.mention.figures]

    @property
    def url(self) -> str:
        return f"{self.article.get_absolute_url()}?mark={self.mention.start}-{self.mention.end}"


class Quoter:
    """Reads, in one query, the articles of all the mentions that it will be asked for."""

    def __init__(self, mentions: Iterable[Mention], with_text: bool = True) -> None:
        articles = Article.objects.filter(pk__any=list({mention.article for mention in mentions}))
        unused = ("abstract", "related_titles", *(() if with_text else ("text",)))
        self.articles = {article.pk: article for article in articles.select_related("source").defer(*unused)}

    def __call__(self, mentions: Iterable[Mention]) -> list[Quotation]:
        """Without those whose article has just been deleted."""
        return [Quotation(m, self.articles[m.article]) for m in mentions if m.article in self.articles]


def key_quotations(
    story_ids: Collection[int], lang: str = "", most: int = 8
) -> dict[int, list[tuple[Event, Quotation]]]:
    """Each story's main events in time order, each with its best sentence, in `lang` if it has one."""
    chosen = {story: key_events(events, most) for story, events in timelines(story_ids).items()}
    quote = Quoter(event.best(lang) for events in chosen.values() for event in events)
    return {
        story: [(event, quotation) for event in events for quotation in quote([event.best(lang)])]
        for story, events in chosen.items()
    }
