"""Showing a command's user how much work is left."""

import sys
import time
from collections.abc import Callable

Progress = Callable[[dict[str, int]], None]
"""Is given the number of items that wait for each stage; at the end, none."""

TERMINAL_SECONDS = 0.2
LOG_SECONDS = 5


class ProgressLine:
    """A `Progress` on standard error: one line rewritten on a terminal, an occasional line in a log."""

    def __init__(self) -> None:
        self.on_terminal = sys.stderr.isatty()
        self.shown = time.monotonic()

    def __call__(self, backlog: dict[str, int]) -> None:
        if backlog and time.monotonic() - self.shown < (
            TERMINAL_SECONDS if self.on_terminal else LOG_SECONDS
        ):
            return
        self.shown = time.monotonic()
        line = "Left to do: " + ", ".join(f"{stage} {count:,}" for stage, count in backlog.items())
        if self.on_terminal:
            # Wrapping is off while writing, since only the last row of a wrapped line could be rewritten.
            sys.stderr.write(f"\r\x1b[K\x1b[?7l{line if backlog else ''}\x1b[?7h")
        elif backlog:
            sys.stderr.write(f"{line}\n")
        sys.stderr.flush()
