import json

from tests.factories import SAMPLE


def sample_rows():
    rows = [json.loads(line) for path in SAMPLE.glob("*.jsonl") for line in path.read_text().splitlines()]
    return sorted(rows, key=lambda row: (row["published"], row["id"]))
