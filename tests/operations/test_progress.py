import re

from newsdesk import progress


def test_a_log_gets_whole_lines_of_progress(capsys, monkeypatch):
    monkeypatch.setattr(progress, "LOG_SECONDS", 0)
    with progress.Bar(desc="model", total=4000, unit="B", unit_scale=True) as bar:
        bar.update(1000)
        bar.update(3000)
    *lines, last, end = capsys.readouterr().err.split("\n")
    shown = [re.fullmatch(r"model: (\d+)% \(\S+ of 4.00kB, \S+ to go\)", line)[1] for line in lines]
    assert (shown, last, end) == (["0", "25", "100"], "model: done", "")
