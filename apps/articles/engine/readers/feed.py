"""RSS, RDF, Atom and JSON Feed."""

import io
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin

from apps.articles.engine.markup import html_to_text, one_line, without_markup
from apps.articles.engine.rows import Record, Refusal, Sheet, UnreadableError

FEED_ROOT = re.compile(r"(?:\w+:)?(?:rss|feed|rdf)", re.IGNORECASE)
_PROLOG = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?:[^\[>]|\[.*?\])*+>)*+", re.DOTALL | re.IGNORECASE
)
_END = re.compile(rf"</{FEED_ROOT.pattern}\s*>", re.IGNORECASE)
_ITEM_END = re.compile(r"</(?:item|entry)\s*>", re.IGNORECASE)
_ROOT = re.compile(r"<([\w:.-]+)")


@dataclass
class Listing:
    """What a feed, a sitemap or a section page lists. Each item has the fields of a row, and a `key`."""

    title: str
    items: list[dict[str, Any]]
    is_cut_short: bool = False

    def sheet(self, source: str = "") -> Sheet:
        records: list[Record | Refusal] = [
            Record(f"item {number}", {**item, "source": source or self.title[:200]})
            for number, item in enumerate(self.items, 1)
        ]
        if self.is_cut_short:
            records.append(Refusal("the feed is cut short here", f"item {len(records) + 1}"))
        return Sheet(lambda: iter(records), typed_by_hand=False)


def without_prolog(markup: str) -> str:
    prolog = _PROLOG.match(markup)
    return markup[prolog.end() :] if prolog else markup


def root_name(markup: str) -> str:
    root = _ROOT.match(without_prolog(markup))
    return root[1].lower() if root else ""


def absolute(link: object, base: str) -> str:
    try:
        return urljoin(base, link.strip()) if isinstance(link, str) and link.strip() else ""
    except ValueError:
        return ""


def xml_feed(markup: str, address: str = "") -> Listing:
    import feedparser

    # Without its prolog the feed declares no entities and no other encoding. Given a string and not a
    # stream, feedparser would open it as a file or an address.
    stream = io.BytesIO(without_prolog(markup).encode(errors="replace"))
    headers = {"content-type": "application/xml; charset=utf-8"}
    try:
        parsed = feedparser.parse(
            stream, response_headers=headers, sanitize_html=False, resolve_relative_uris=False
        )
    except (ValueError, OverflowError, RecursionError) as error:
        raise UnreadableError(f"the feed is damaged ({error})") from None
    if parsed.bozo and not parsed.entries:
        raise UnreadableError(f"the feed is damaged or cut short ({parsed.bozo_exception})")
    site = absolute(parsed.feed.get("link"), address)
    items = [_xml_item(entry, address or site) for entry in parsed.entries]
    is_cut_short = bool(parsed.bozo) and not _END.search(markup)
    if is_cut_short:
        del items[len(_ITEM_END.findall(markup)) :]
    return Listing(_title(parsed.feed.get("title_detail")), items, is_cut_short)


def _plain(detail: Any) -> str:
    if not detail:
        return ""
    return html_to_text(detail["value"]) if "html" in detail["type"] else without_markup(detail["value"])


def _title(detail: Any) -> str:
    """RSS doesn't say whether a title is HTML, and "<Name>" in one is more often text."""
    return one_line(without_markup(detail["value"])) if detail else ""


def _xml_item(entry: Any, base: str) -> dict[str, Any]:
    summary = _plain(entry.get("summary_detail"))
    contents = [_plain(content) for content in entry.get("content", [])]
    contents.append(html_to_text(entry.get("yandex_full-text") or entry.get("fulltext") or ""))
    link = absolute(entry.get("feedburner_origlink") or entry.get("link"), base)
    return {
        "key": entry.get("id", ""),
        "title": _title(entry.get("title_detail")),
        "url": "" if entry.get("guidislink") and not entry.get("link", "").startswith("http") else link,
        "published": next(
            (entry[name] for name in ("published", "created", "updated") if dict.get(entry, name)), None
        ),
        **_text_and_abstract(max(contents, key=len), summary),
    }


def _text_and_abstract(content: str, summary: str) -> dict[str, str]:
    if len(content) <= len(summary):
        return {"text": summary}
    return {"text": content, "abstract": summary}


def is_json_feed(document: Any) -> bool:
    return isinstance(document, dict) and "jsonfeed.org" in str(document.get("version"))


def json_feed(document: dict[str, Any], address: str = "") -> Listing:
    def string(holder: dict[str, Any], name: str) -> str:
        return value if isinstance(value := holder.get(name), str) else ""

    if not isinstance(document.get("items"), list):
        raise UnreadableError("the JSON Feed has no list of items")
    site = absolute(document.get("home_page_url"), address)
    items = [
        {
            "key": str(item.get("id") or ""),
            "title": without_markup(string(item, "title")),
            "url": absolute(item.get("url") or item.get("external_url"), address or site),
            "published": item.get("date_published") or item.get("date_modified"),
            **_text_and_abstract(
                string(item, "content_text") or html_to_text(string(item, "content_html")),
                string(item, "summary"),
            ),
        }
        for item in document["items"]
        if isinstance(item, dict)
    ]
    return Listing(one_line(string(document, "title")), items)
