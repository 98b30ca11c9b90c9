from argparse import ArgumentParser
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.template.defaultfilters import filesizeformat

from newsdesk.errors import DeskError
from newsdesk.services import dumps


class Command(BaseCommand):
    help = "Write the whole desk to one file. It may be serving meanwhile."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, default=Path(), help="a new file, or a folder; default: this folder"
        )

    def handle(self, *, file: Path, **_: Any) -> None:
        if file.is_dir():
            file /= f"newsdesk-{datetime.now(UTC):%Y%m%d-%H%M%S}.dump"
        if file.exists():
            raise DeskError(f"{file} exists. A backup never overwrites a file: choose another name.")
        dumps.dump(file)
        self.stderr.write(f"Backed up to {file} ({filesizeformat(file.stat().st_size)})", style_func=str)
