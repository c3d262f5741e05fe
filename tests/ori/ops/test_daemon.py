import os
import signal
import subprocess
import sys

import pytest

from ori.config import home
from ori.ops.embedded.daemon import Daemon, running_daemons, wait_for
from ori.ops.embedded.supervisor import Processes


@pytest.fixture
def daemon(tmp_path, monkeypatch):
    monkeypatch.setenv("ORI_HOME", str(tmp_path))
    daemon = Daemon("sleeper")
    yield daemon
    daemon.stop(patience_s=0)


def test_another_command_can_find_and_stop_a_daemon(daemon):
    daemon.start(["sleep", "600"])

    [found] = running_daemons()
    found.stop()

    assert running_daemons() == []
    assert wait_for(lambda: daemon.exit_code() == -signal.SIGTERM, 30)


def test_a_daemon_cannot_be_started_twice(daemon):
    daemon.start(["sleep", "600"])

    with pytest.raises(home.SetupError, match=f"already running.*pid {daemon.pid}"):
        Daemon("sleeper").start(["sleep", "600"])


def test_a_pid_reused_after_a_reboot_is_never_signalled(daemon):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        (home.private_dir("run") / "sleeper.pid").write_text(str(bystander.pid))

        assert not daemon.is_running()
        daemon.stop(patience_s=0)

    assert bystander.returncode == 0


def test_what_ignores_the_request_to_stop_is_killed_with_its_forks(daemon, tmp_path):
    daemon.start(["sh", "-c", "trap '' TERM; sleep 600 & touch forked; wait"], cwd=tmp_path)
    assert wait_for((tmp_path / "forked").exists, 30)

    daemon.stop(patience_s=0.1)

    assert not daemon.is_running()


def test_a_server_that_dies_on_starting_is_quoted(daemon):
    with pytest.raises(home.SetupError, match=r"(?s)sleeper did not start.*disk is full"):
        daemon.serve(["sh", "-c", "echo disk is full"], answers=lambda: False)


def test_a_killed_process_is_restarted(daemon, monkeypatch):
    monkeypatch.setattr("ori.ops.embedded.stores.are_running", lambda: True)
    processes = Processes({"sleeper": ["sleep", "600"]})
    processes.start()
    first = daemon.pid

    os.kill(first, signal.SIGKILL)

    assert wait_for(lambda: processes.restart_the_dead() or daemon.pid not in (None, first), 30)
    processes.stop()
    assert not daemon.is_running()


def test_a_signal_that_a_library_swallows_still_stops_the_supervisor(daemon):
    script = """
import contextlib, signal, time
from ori.ops.embedded.supervisor import Processes, supervising
with supervising(Processes({})):
    with contextlib.suppress(KeyboardInterrupt):
        signal.raise_signal(signal.SIGTERM)
    time.sleep(600)
"""

    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 0
