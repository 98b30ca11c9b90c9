"""XLSX, XLSM, XLSB, XLS and ODS.

A workbook of a few kilobytes can ask for gigabytes, so a process of its own reads it, under a cap
on memory and time. Run as a module, this file is that process.
"""

import contextlib
import json
import resource
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from apps.articles.engine import limits

PROJECT_ROOT = Path(__file__).resolve().parents[4]
REFUSED = 3
Cells = list[list[Any]]


class WorkbookError(Exception):
    pass


def worksheets(path: Path) -> Iterator[tuple[str, Cells]]:
    """Each visible sheet's name and rows, with dates in ISO 8601."""
    command = [sys.executable, "-m", __name__, str(path.resolve())]
    try:
        done = subprocess.run(
            command, capture_output=True, cwd=PROJECT_ROOT, timeout=limits.WORKBOOK_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise WorkbookError(f"reading it took more than the limit of {limits.WORKBOOK_SECONDS} s") from None
    if done.returncode == REFUSED:
        raise WorkbookError(done.stderr.decode(errors="replace").strip())
    if done.returncode:
        megabytes = limits.WORKBOOK_MEMORY_BYTES // limits.MEGABYTE
        raise WorkbookError(
            f"it is damaged, or needs more than the limit of {megabytes:,} MB of memory. "
            "Delete any stray cell far from the table, or save it as CSV UTF-8"
        )
    for line in done.stdout.splitlines():
        name, rows = json.loads(line)
        yield name, rows


def _fill_merged(rows: Cells, merged: list[Any]) -> None:
    """A cell merged down a column is the value of each of its rows."""
    for (top, column), (bottom, _) in merged:
        if top < len(rows) and column < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[column] = rows[top][column]


def _print_sheets(path: str) -> None:
    from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum

    with Path(path).open("rb") as stream:  # from a stream the format is told by content, not by name
        book = CalamineWorkbook.from_filelike(stream)
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name)
            rows = sheet.to_python(skip_empty_area=False)
            with contextlib.suppress(MergedCellsNotSupported):
                _fill_merged(rows, sheet.merged_cell_ranges)
            sys.stdout.buffer.write(
                json.dumps([about.name, rows], default=str, ensure_ascii=False).encode() + b"\n"
            )


def _main(path: str) -> int:
    from python_calamine import CalamineError, PasswordError

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(ValueError):  # macOS may refuse; the time limit still holds there
        resource.setrlimit(resource.RLIMIT_AS, (limits.WORKBOOK_MEMORY_BYTES, limits.WORKBOOK_MEMORY_BYTES))
    try:
        _print_sheets(path)
    except PasswordError:
        sys.stderr.write("the workbook has a password. Save a copy without one")
    except CalamineError as error:
        sys.stderr.write(f"it is a damaged workbook, or an office document that is no workbook ({error})")
    else:
        return 0
    return REFUSED


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1]))
