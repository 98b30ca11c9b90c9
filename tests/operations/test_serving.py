import signal
import socket

import httpx

from benchmarks.desks import wait_until
from benchmarks.kills import Trial
from benchmarks.scale_out import remote_worker
from tests.operations.samples import sample_rows


def test_workers_without_the_desks_folder_do_its_work_and_ctrl_c_stops_all(desk):
    with desk.serve("--only", "web", "scheduler", "interactive", "collect", "link") as server:
        assert httpx.get(desk.setup_url, trust_env=False).status_code == 200
        assert "already being served" in desk.run("serve", check=False).stderr
        with remote_worker(desk, "analysis") as remote:
            assert httpx.get(f"{desk.url}/health", trust_env=False).status_code == 200
            # A command that could not load the model can only have handed its work over.
            desk.env["NEWSDESK_MODEL"] = str(desk.folder)
            desk.run("import", desk.write(sample_rows()[:20]))
            assert not (remote.data / "postgresql").exists()
        assert desk.ask("SELECT count(*) FROM stories_membership") == [(20,)]
        server.send_signal(signal.SIGINT)
        assert server.wait() == 0
    assert desk.is_quiet()
    assert "Traceback" not in desk.output("serve")


def test_a_busy_port_is_named(desk):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = desk.run("serve", "--port", port, check=False)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Cannot listen on 127.0.0.1 port {port}: Address already in use.")
    assert desk.is_quiet()


def test_nothing_is_lost_when_each_part_is_killed(desk):
    rows = sample_rows()
    desk.env["NEWSDESK_WORKERS"] = "1"
    desk.run("import", desk.write(rows[:40]))
    trial = Trial(desk, [rows[40:70], rows[70:100]], seed=1)
    trial.accepted += [row["id"] for row in rows[:40]]

    assert trial.run(kills=5, longest_pause=1.5) == []

    assert len(trial.accepted) == 100
    wait_until(desk.is_quiet)
