import os
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from apps.dashboard import exports
from apps.ui.tables import TableError, format_of, write_table
from newsdesk.errors import DeskError


class Command(BaseCommand):
    help = "Writes all articles, stories, events or topics to a file."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=exports.KINDS)
        parser.add_argument(
            "--output", "-o", type=Path, required=True, metavar="FILE", help="ends in .jsonl, .csv or .xlsx"
        )

    def handle(self, *, kind: str, output: Path, **options: Any) -> None:
        self.count = 0
        # Written beside the target and then renamed, so that a failure leaves an earlier export whole.
        draft = output.with_name(f".{output.name}.{os.getpid()}.part")
        try:
            table_format = format_of(output.name)
            with draft.open("wb") as file:
                write_table(self.counted(kind), file, table_format)
            draft.replace(output)
        except TableError as error:
            raise DeskError(f"Cannot write {output}. {error}") from error
        except OSError as error:
            raise DeskError(f"Cannot write {output}. {error.strerror}.") from error
        finally:
            if draft.exists():
                draft.unlink()
        self.stderr.write(f"Wrote {output}: {kind}, {self.count:,} in all.", style_func=str)

    def counted(self, kind: str) -> Iterator[exports.Row]:
        for row in tqdm(exports.all_rows(kind), unit=f" {kind}", disable=None, leave=False):
            self.count += 1
            yield row
