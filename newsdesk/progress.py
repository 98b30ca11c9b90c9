"""A progress bar that also reads well in a log."""

import sys
from typing import Any

from tqdm import tqdm

LOG_SECONDS = 5
LOG_FORMAT = "{desc}: {percentage:.0f}% ({n_fmt} of {total_fmt}{unit}, {remaining} to go)"


class Bar(tqdm):
    """On standard error: tqdm's bar on a terminal, and elsewhere a whole line now and then."""

    def __init__(self, **options: Any) -> None:
        self.on_terminal = sys.stderr.isatty()
        if not self.on_terminal:
            options |= {"mininterval": LOG_SECONDS, "delay": LOG_SECONDS, "miniters": 1, "leave": False}
            options["bar_format"] = LOG_FORMAT if options.get("total") else "{desc}: {n_fmt}{unit}"
        super().__init__(**options)

    def display(self, msg: str | None = None, pos: int | None = None) -> None:
        if self.on_terminal:
            super().display(msg, pos)
        elif msg is None:
            sys.stderr.write(f"{self}\n")

    def __exit__(self, *error: Any) -> None:
        if not self.on_terminal and self.n == self.total:
            sys.stderr.write(f"{self.desc}: done\n")
        super().__exit__(*error)
