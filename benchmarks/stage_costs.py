"""What each stage costs, how busy an import keeps the cores, and where the one linker saturates.

python -m benchmarks.stage_costs DATA [--articles 20000]
"""

import argparse
import time
from pathlib import Path

from benchmarks.data import read_rows
from benchmarks.desks import temporary_desk
from newsdesk.environment import cores
from newsdesk.pipeline import STAGES

TALLIES = (
    "from apps.work.models import Tally\nfor tally in Tally.objects.all(): print(tally.seconds, tally.stage)"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--articles", type=int, default=20_000)
    given = parser.parse_args()
    rows = read_rows(given.data / "streams/day.jsonl.gz")[: given.articles]
    with temporary_desk() as desk:
        path = desk.write(rows)
        start = time.perf_counter()
        desk.run("import", path)
        whole = time.perf_counter() - start
        lines = (line.split(" ", 1) for line in desk.python(TALLIES).splitlines())
        seconds = {stage: float(taken) for taken, stage in lines}
    for stage in STAGES:
        print(f"{stage.name:<14}{1000 * seconds.get(stage.name, 0) / len(rows):6.2f} ms an article")
    everything = sum(seconds.values())
    linker = sum(seconds.get(stage.name, 0) for stage in STAGES if stage.queue == "link")
    print(f"The stages filled {everything / whole / cores():.0%} of {cores()} cores' time")
    print(
        f"The linker saturates at {len(rows) / linker:,.0f} articles a second, "
        f"which {(everything - linker) / linker:.1f} analysis workers supply"
    )


if __name__ == "__main__":
    main()
