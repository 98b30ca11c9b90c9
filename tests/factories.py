"""Articles and stories for tests. `run_pipeline()` after these analyses and links them."""

import json
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from apps.articles.models import Article
from apps.articles.services import Row, store_rows
from apps.stories.models import Membership, Story
from apps.stories.services.membership import refresh

MONDAY = datetime(2026, 3, 2, 8, tzinfo=UTC)
SAMPLE = Path(__file__).parent.parent / "apps/dashboard/sample"
_numbers = count(1)


def make_article(title="", text="", hours=0, **fields):
    """Stored as an import would, `hours` after MONDAY unless `published` is given."""
    number = next(_numbers)
    fields.setdefault("published", MONDAY + timedelta(hours=hours))
    fields.setdefault("id", f"test-{number}")
    row = Row(title=title or ("" if text else f"Report number {number}"), text=text, **fields)
    return Article.objects.get(pk=store_rows([row]).ids[0])


def make_story(*articles, **fields):
    """A story of these articles, without the linker. Running the pipeline later may regroup them."""
    story = Story.objects.create(**fields)
    Membership.objects.bulk_create(
        Membership(
            article=article, story=story, moment=article.moment, lang=article.lang, source=article.source
        )
        for article in articles
    )
    refresh([story.pk])
    story.refresh_from_db()
    return story


def store_sample(*names):
    """Stores files of the sample by name, or all of it, in time order. Gives each file's article ids."""
    paths = [SAMPLE / f"{name}.jsonl" for name in names] or sorted(SAMPLE.glob("*.jsonl"))
    named = [(path.stem, json.loads(line)) for path in paths for line in path.read_text().splitlines()]
    rows = [
        (name, Row(**row | {"published": datetime.fromisoformat(row["published"])})) for name, row in named
    ]
    rows.sort(key=lambda pair: pair[1].published)
    ids = {path.stem: [] for path in paths}
    for (name, _), article_id in zip(rows, store_rows([row for _, row in rows]).ids, strict=True):
        ids[name].append(article_id)
    return ids
