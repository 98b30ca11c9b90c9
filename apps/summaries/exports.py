"""The summary's fields in exports of stories."""

from collections.abc import Collection
from typing import Any

from apps.articles.models import Article
from apps.summaries.services.versions import summaries_for


def fields_for(story_ids: Collection[int], lang: str | None = None) -> dict[int, dict[str, Any]]:
    """Memory grows with the number of ids, so ask in batches of some hundreds."""
    versions = summaries_for(story_ids, lang)
    cited = {
        sentence.article
        for version in versions.values()
        for sentence in version.sentences
        if sentence.article
    }
    external_ids: dict[int | None, str] = dict(
        Article.objects.filter(pk__in=cited).values_list("pk", "external_id")
    )
    return {
        pk: {
            "key_phrase": version.key_phrase,
            "keywords": [keyword.text for keyword in version.keywords],
            "summary": [
                {"text": sentence.text, "article": external_ids.get(sentence.article)}
                for sentence in version.sentences
            ],
            "summary_lang": version.lang,
        }
        for pk, version in versions.items()
    }
