"""Events as rows, for the `export` command and the API."""

from collections.abc import Iterator, Sequence
from typing import Any

from apps.events.engine.disagreements import disagreements
from apps.events.engine.event import Event
from apps.events.services import Quoter, timelines
from apps.language.places import name_of
from apps.stories.models import Story

Row = dict[str, Any]
STORIES_A_BATCH = 200


def rows() -> Iterator[Row]:
    ids = list(Story.objects.live().order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), STORIES_A_BATCH):
        found = sorted(timelines(ids[start : start + STORIES_A_BATCH]).items())
        yield from event_rows(
            [(story, event) for story, events in found for event in events if not event.hidden]
        )


def event_rows(events: Sequence[tuple[int, Event]]) -> list[Row]:
    quote = Quoter(mention for _, event in events for mention in event.mentions)
    return [_row(story, event, quote) for story, event in events if quote([event.best()])]


def _row(story: int, event: Event, quote: Quoter) -> Row:
    quotations = quote(event.mentions)
    return {
        "story": story,
        "key": event.key,
        "date": event.date or None,
        "date_basis": event.basis.name.lower(),
        "text": quote([event.best()])[0].text,
        "who": event.who,
        "where": [name_of(place, "en") for place in event.where],
        "sources": list(dict.fromkeys(q.article.source.name for q in quotations if q.article.source)),
        "languages": sorted({mention.lang for mention in event.mentions}),
        "disagreements": [
            {
                "kind": kind,
                "value": value,
                "article": q.article.external_id,
                "published": q.article.published_iso,
            }
            for kind, by_value in disagreements(event.mentions).items()
            for value, claims in by_value.items()
            for q in quote(mention for mention, _ in claims)
        ],
        "sentences": [
            {"text": q.text, "article": q.article.external_id, "start": q.mention.start, "end": q.mention.end}
            for q in quotations
        ],
    }
