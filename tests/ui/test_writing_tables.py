import codecs
import csv
import io
import json
from datetime import UTC, datetime
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from apps.ui.formulas import guard_formula, unguard_formula
from apps.ui.tables import TableError, format_of, table_response, write_table

FORMULAS = ["=1+1", "+66 2 000", "-5 degrees", "@desk", "\t=1", "  =1", "＝1", "{=1}"]


def written(rows, kind, columns=()):
    file = io.BytesIO()
    write_table(rows, file, kind, columns)
    return file.getvalue()


def csv_cells(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_csv_has_a_byte_order_mark_and_flat_cells():
    row = {
        "title": 'ข่าว, "新闻"\nline',
        "count": -3,
        "none": None,
        "at": datetime(2026, 3, 1, tzinfo=UTC),
        "tags": ["a", "b"],
        "summary": [{"text": "It rained.", "article": "a1"}],
    }
    content = written([row], "csv")
    assert content.startswith(codecs.BOM_UTF8)
    assert csv_cells(content) == [
        list(row),
        [row["title"], "-3", "", "2026-03-01T00:00:00+00:00", "a\nb", "It rained. [a1]"],
    ]


def test_no_csv_cell_is_a_formula():
    cells = csv_cells(written([{"=name": text} for text in FORMULAS[:-1]], "csv"))
    assert [row[0] for row in cells] == ["'" + text for text in ["=name", *FORMULAS[:-1]]]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("'=+-@ \t\ra", max_size=6))
def test_guarding_can_be_undone(text):
    assert unguard_formula(guard_formula(text)) == text
    assert not guard_formula(text).lstrip(" ").startswith(tuple("=+-@"))


def test_xlsx_keeps_text_as_text():
    texts = [*FORMULAS, "007", "https://news.example/", "ข่าว"]
    sheet = load_workbook(io.BytesIO(written([{"a": text, "b": 2} for text in texts], "xlsx"))).active
    assert [(row[0].value, row[0].data_type, row[1].value) for row in sheet.iter_rows(min_row=2)] == [
        (text, "s", 2) for text in texts
    ]


def test_xlsx_refuses_to_cut_a_long_text():
    with pytest.raises(TableError, match=r"Row 3 .* Use \.csv or \.jsonl"):
        written([{"text": "short"}, {"text": "x" * 40_000}], "xlsx")


def test_json_lines_keep_structure():
    rows = [{"text": "=ข่าว\n", "list": [1, {"a": None}]}, {"text": ""}]
    assert [json.loads(line) for line in written(rows, "jsonl").splitlines()] == rows


def test_an_empty_table_still_has_its_header():
    assert csv_cells(written([], "csv", ["a", "b"])) == [["a", "b"]]


def test_a_download_starts_before_the_rows_end():
    response = table_response(({"n": n} for n in count()), "ข่าว.csv")
    assert csv_cells(next(iter(response)))[:2] == [["n"], ["0"]]
    assert response["Content-Disposition"].startswith("attachment; filename*=utf-8''")


def test_the_extension_chooses_the_format():
    assert format_of("Report.2026.CSV") == "csv"
    with pytest.raises(TableError, match=r"\.jsonl, \.csv or \.xlsx"):
        format_of("report.pdf")
