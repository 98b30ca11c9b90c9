"""Lists of feeds: OPML in and out, and addresses pasted one a line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import IO

from lxml import etree

from apps.articles.engine.decoding import decode
from apps.articles.engine.limits import MEGABYTE
from apps.articles.engine.markup import one_line, tidy
from apps.articles.engine.readers.feed import root_name, without_prolog
from apps.articles.engine.readers.markup_tables import parse_xml
from apps.articles.engine.rows import UnreadableError

LARGEST_BYTES = 8 * MEGABYTE
MOST_FEEDS = 10_000
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")
# The attribute of an outline that holds each field. Those that OPML lacks are in a namespace of ours.
_OURS = "{urn:newsdesk}"
_ATTRIBUTES = {
    "name": "text",
    "url": "xmlUrl",
    "lang": "language",
    "kind": f"{_OURS}kind",
    "country": f"{_OURS}country",
    "time_zone": f"{_OURS}timeZone",
}


@dataclass
class Subscription:
    url: str
    name: str = ""
    kind: str = ""
    lang: str = ""
    country: str = ""
    time_zone: str = ""
    tags: list[str] = field(default_factory=list)


def read_list(file: IO[bytes]) -> list[Subscription]:
    data = file.read(LARGEST_BYTES + 1)
    if len(data) > LARGEST_BYTES:
        raise UnreadableError(f"the list is larger than the limit of {LARGEST_BYTES // MEGABYTE} MB")
    return read_subscriptions(decode(data))


def read_subscriptions(text: str) -> list[Subscription]:
    """Raises UnreadableError."""
    root = root_name(text)
    if root and root != "opml" and "://" not in text.lstrip()[:10]:
        raise UnreadableError("it is neither OPML nor a list of addresses")
    found = _outlines(text) if root == "opml" else [Subscription(word) for word in _addresses(text)]
    if not found:
        raise UnreadableError("no address is given")
    if len(found) > MOST_FEEDS:
        raise UnreadableError(f"it lists more than the limit of {MOST_FEEDS:,} feeds")
    return found


def _addresses(text: str) -> list[str]:
    lines = (line.strip() for line in text.splitlines())
    words = (line.split() if "://" in line else [line] for line in lines if line and not line.startswith("#"))
    return [word.rstrip(",;") for line in words for word in line if "://" in word or len(line) == 1]


def _outlines(text: str) -> list[Subscription]:
    # Feed readers write "&" unescaped often enough that refusing it would refuse real lists.
    root = parse_xml(_BARE_AMPERSAND.sub("&amp;", without_prolog(text)))
    found = []
    for outline in root.iter("outline"):
        given = {name.lower(): one_line(tidy(value)) for name, value in outline.attrib.items()}
        if given.get("xmlurl"):
            values = {name: given.get(attribute.lower(), "") for name, attribute in _ATTRIBUTES.items()}
            values["name"] = values["name"] or given.get("title", "")
            folders = [
                folder.get("text") or folder.get("title", "") for folder in outline.iterancestors("outline")
            ]
            tags = (
                one_line(tag).strip("/")
                for tag in [*reversed(folders), *given.get("category", "").split(",")]
            )
            found.append(Subscription(**values, tags=list(dict.fromkeys(filter(None, tags)))))
    return found


def write_opml(subscriptions: Iterable[Subscription]) -> bytes:
    root = etree.Element("opml", version="2.0", nsmap={"newsdesk": _OURS.strip("{}")})
    etree.SubElement(etree.SubElement(root, "head"), "title").text = "Newsdesk"
    body = etree.SubElement(root, "body")
    for subscription in subscriptions:
        values = {attribute: getattr(subscription, name) for name, attribute in _ATTRIBUTES.items()}
        values |= {"type": "rss", "category": ",".join(subscription.tags)}
        etree.SubElement(body, "outline", {name: tidy(value) for name, value in values.items() if value})
    return bytes(etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True))
