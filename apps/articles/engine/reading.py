"""Reading files of any kind into rows. Needs no database."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from apps.articles.engine import limits
from apps.articles.engine.fields import Remarks, SheetReader
from apps.articles.engine.files import File, files_in
from apps.articles.engine.readers import sheets_of
from apps.articles.engine.rows import Options, Refusal, Row, Sheet, UnreadableError


@dataclass
class Reading:
    """One pass over some files. Bad input comes out as refusals, never as an exception."""

    options: Options = field(default_factory=Options)
    remarks: Remarks = field(default_factory=Remarks)

    def path(self, path: Path, name: str = "") -> Iterator[Row | Refusal]:
        for file in files_in(path, name or str(path), self.options.encoding):
            if isinstance(file, File):
                yield from self.sheets(sheets_of(file, self.options, self.remarks), file.name)
            else:
                yield file

    def sheets(self, sheets: Iterable[Sheet], name: str) -> Iterator[Row | Refusal]:
        read = refused = 0
        try:
            for sheet in sheets:
                for result in SheetReader(sheet, name, self.options, self.remarks):
                    read += 1
                    if isinstance(result, Refusal):
                        result.file = name
                        refused += 1
                    yield result
                    if refused == limits.REFUSALS_A_FILE:
                        raise UnreadableError(f"reading stopped after {refused:,} refused rows")
        except UnreadableError as error:
            yield Refusal(str(error), error.place, file=name)
        except UnicodeError as error:
            yield Refusal(f"it is cut short, or in another encoding (--encoding): {error}", file=name)
        else:
            if not read:
                self.remarks.add(f"{name} holds no articles")
