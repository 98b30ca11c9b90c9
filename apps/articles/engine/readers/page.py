"""The article on a web page."""

from typing import Any

from apps.articles.engine.rows import UnreadableError


def page_fields(markup: str, address: str = "") -> dict[str, Any]:
    import trafilatura

    found = trafilatura.bare_extraction(
        markup, url=address or None, with_metadata=True, include_comments=False
    )
    if found is None or not found.text:
        raise UnreadableError("the page holds no article text")
    return {"title": found.title, "text": found.text, "published": found.date, "url": found.url}
