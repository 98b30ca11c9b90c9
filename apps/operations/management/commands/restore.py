from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from apps.operations.backups import restore


class Command(BaseCommand):
    help = "Make this desk what it was when the backup was taken. It may be serving meanwhile."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="written by `newsdesk backup`")
        parser.add_argument("--replace", action="store_true", help="restore over a desk that is not empty")

    def handle(self, *, file: Path, replace: bool, **_: Any) -> None:
        saved = restore(file, replace)
        self.stderr.write(f"Restored {file}", style_func=str)
        if saved:
            self.stderr.write(f"What the desk held before is in {saved}", style_func=str)
