"""A day's import into an empty desk, beside other programs that only cluster it.

    python -m benchmarks.speed DATA [--peer COMMAND]...

A peer is run as `COMMAND import FILE`, with NEWSDESK_DATA naming an empty folder.
"""

import argparse
import shlex
import time
from pathlib import Path

from benchmarks.data import as_input, read_day
from benchmarks.desks import Desk, temporary_desk

STAGE_TIMES = """
from apps.work.models import Tally
print(", ".join(f"{tally.stage} {tally.seconds:.1f}" for tally in Tally.objects.order_by("-seconds")))
"""


def seconds_to_run(desk: Desk, *arguments: object) -> float:
    start = time.perf_counter()
    desk.run(*arguments)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer", action="append", default=[])
    options = parser.parse_args()
    rows = as_input(read_day(options.data))
    with temporary_desk() as desk:
        desk.run("prepare")
        own = seconds_to_run(desk, "import", desk.write(rows))
        print(f"Newsdesk: {own:.1f} s. By stage, over all cores: {desk.python(STAGE_TIMES)}", flush=True)
    for peer in options.peer:
        with temporary_desk() as desk:
            desk.command = shlex.split(peer)
            theirs = seconds_to_run(desk, "import", desk.write(rows))
        print(f"{peer}: {theirs:.1f} s, {theirs / own:.2f} times Newsdesk's", flush=True)


if __name__ == "__main__":
    main()
