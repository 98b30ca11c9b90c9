"""Tables in markup: Excel's web pages, its XML Spreadsheet 2003, and plain XML records."""

import email
import email.policy
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from lxml import etree

from apps.articles.engine import limits
from apps.articles.engine.columns import match_columns
from apps.articles.engine.decoding import decode
from apps.articles.engine.markup import html_to_text, one_line
from apps.articles.engine.readers.interchange import sparse_grid
from apps.articles.engine.readers.tables import Grid
from apps.articles.engine.rows import Options, Record, Sheet, UnreadableError

SPREADSHEET = "{urn:schemas-microsoft-com:office:spreadsheet}"


def parse_xml(text: str) -> Any:
    """Entities stay unexpanded, and nothing is loaded from elsewhere."""
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True)
    try:
        return etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableError(f"it is not valid XML ({error.msg})", f"line {error.lineno}") from None


def parse_html(text: str) -> Any:
    root = etree.fromstring(text.encode(errors="replace"), etree.HTMLParser(encoding="utf-8"))
    return etree.Element("html") if root is None else root


def local_name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def text_of(element: Any) -> str:
    return "" if element is None else one_line("".join(element.itertext()))


def _count(value: str | None, default: int) -> int:
    return int(value) if value and re.fullmatch(r"\d{1,7}", value) else default


class _Spreader:
    """Gives a merged cell's value to each of its rows."""

    def __init__(self) -> None:
        self.copies = 0

    def spread(
        self, cells: dict[int, dict[int, str]], row: int, column: int, value: str, height: int
    ) -> None:
        self.copies += max(height - 1, 0)
        if self.copies > limits.MERGED_CELLS:
            raise UnreadableError(f"it merges more than the limit of {limits.MERGED_CELLS:,} cells")
        for number in range(row, row + max(height, 1)):
            cells[number][column] = value


def spreadsheet_xml_grids(root: Any) -> Iterator[Grid]:
    spreader = _Spreader()
    for sheet in root.iter(f"{SPREADSHEET}Worksheet"):
        cells: dict[int, dict[int, str]] = defaultdict(dict)
        number = 0
        for row in sheet.iter(f"{SPREADSHEET}Row"):
            number, column = _count(row.get(f"{SPREADSHEET}Index"), number + 1), 0
            for cell in row.iterfind(f"{SPREADSHEET}Cell"):
                column = _count(cell.get(f"{SPREADSHEET}Index"), column + 1)
                data = cell.find(f"{SPREADSHEET}Data")
                value = "" if data is None else "".join(data.itertext()).removesuffix("T00:00:00.000")
                spreader.spread(
                    cells, number, column, value, _count(cell.get(f"{SPREADSHEET}MergeDown"), 0) + 1
                )
                column += _count(cell.get(f"{SPREADSHEET}MergeAcross"), 0)
        yield sparse_grid(cells, sheet.get(f"{SPREADSHEET}Name", ""))


def html_grids(root: Any) -> Iterator[Grid]:
    spreader = _Spreader()
    for table in root.xpath("//table[not(.//table)]"):
        cells: dict[int, dict[int, str]] = defaultdict(dict)
        for number, row in enumerate(table.iter("tr"), 1):
            column = 1
            for cell in row.iterchildren("td", "th"):
                while column in cells[number]:
                    column += 1
                markup = etree.tostring(cell, encoding="unicode", method="html", with_tail=False)
                value = html_to_text(f"<div>{markup}</div>")
                spreader.spread(cells, number, column, value, _count(cell.get("rowspan"), 1))
                column += _count(cell.get("colspan"), 1)
        yield sparse_grid(cells)


def pages_in_web_archive(data: bytes, encoding: str) -> list[str]:
    """The HTML parts of a "single file web page" (MHTML)."""
    lines = b"\n".join(line.rstrip() for line in data.splitlines())
    parts = email.message_from_bytes(lines, policy=email.policy.default).walk()
    payloads = (part.get_payload(decode=True) for part in parts if part.get_content_type() == "text/html")
    return [decode(payload, encoding) for payload in payloads if isinstance(payload, bytes)]


def xml_records_sheet(root: Any, options: Options) -> Sheet:
    """Each article is an element whose children or attributes are its fields."""

    def fields(element: Any) -> dict[str, str]:
        return {**element.attrib, **{local_name(child): "".join(child.itertext()) for child in element}}

    def is_article(element: Any) -> bool:
        columns = match_columns([*element.attrib, *{local_name(child) for child in element}], options)
        # Many kinds of XML have elements named "text".
        return "title" in columns or ("text" in columns and len(columns.keys() - {"id"}) > 1)

    parents = (element for element in root.iter(etree.Element) if len(element) or element.attrib)
    articles = [element for element in parents if is_article(element)]
    if not articles:
        raise UnreadableError("it is XML, but neither a feed nor a list of elements with a title or a text")
    commonest = Counter(element.tag for element in reversed(articles)).most_common(1)[0][0]
    return Sheet(
        lambda: (Record(f"line {found.sourceline}", fields(found)) for found in root.iter(commonest))
    )
