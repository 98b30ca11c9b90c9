"""When two rows are one article."""

import hashlib
import re
from urllib.parse import unquote

from apps.articles.engine.rows import Row

ADDRESS = re.compile(
    r"(?:https?://)?(?:www\.)?([^/?#\s]+\.[^/?#\s]+)([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.IGNORECASE
)
TRACKING = re.compile(
    r"(utm_\w*|at_\w+|ns_\w+|mc_[ce]id|pk_\w+|mtm_\w+|_hs\w+|share_\w+|\w*clid|[gw]braid|igshid|_ga|_gl|"
    r"_openstat|spm|scm|xtor|ocid|cmpid|cmp|smid|ito|maca|ref|ref_src|referrer|from|isappinstalled|wfr|"
    r"traffic_source|rss|feedtype|feedname)(=|$)",
    re.IGNORECASE,
)


def address_key(url: str) -> str:
    """The same for all spellings of one page's address; empty if the URL names no single page."""
    match = ADDRESS.fullmatch(url)
    if not match:
        return url if "://" in url else ""
    host, path, query, fragment = match.groups("")
    parameters = sorted(unquote(part) for part in query.split("&") if part and not TRACKING.match(part))
    page = unquote(path).rstrip("/")
    if parameters:
        page += "?" + "&".join(parameters)
    if fragment.startswith(("!", "/")):  # a single-page site's route, not a place on a page
        page += "#" + fragment
    return host.lower() + page if page else ""


def digest(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=10).hexdigest()


def _wording(row: Row) -> str:
    return "".join((row.text or row.title).split())


def content_id(row: Row) -> str:
    """Tells apart even reprints, which differ only in their source, date or headline."""
    day = row.published.isoformat()[:10] if row.published else ""
    return digest(address_key(row.url), _wording(row), row.title, row.source, day)


def generated_id(row: Row) -> str:
    """Stands in for an id that is missing or taken, and is the same whenever the row comes again."""
    address = address_key(row.url)
    if row.id or address:
        return digest(row.id, address or _wording(row))
    return content_id(row)


def agree(row: Row, stored: Row) -> bool:
    """Whether a row is the article that is stored under its id."""
    address, stored_address = address_key(row.url), address_key(stored.url)
    if address and stored_address:
        return address == stored_address
    return bool(row.text and row.text == stored.text) or _wording(row) == _wording(stored)
