import os
import signal
from urllib.request import urlopen

import pytest

from ori.ops.embedded.daemon import wait_for
from tests.stack import processes_in

pytestmark = pytest.mark.slow


def is_healthy(stack):
    try:
        return urlopen(f"{stack.url}/healthz").status == 200
    except OSError:
        return False


def assert_stopped_cleanly(stack):
    assert stack.process.wait(90) == 0
    assert wait_for(lambda: not processes_in(stack.folder), 10), processes_in(stack.folder)


@pytest.mark.smoke
def test_ctrl_c_leaves_nothing_and_a_second_start_has_the_same_login(start_stack):
    stack = start_stack()
    password = stack.password
    assert is_healthy(stack)
    assert f"{stack.url}/studio/" in stack.output
    assert {stack.pid("web"), stack.pid("postgres")} <= processes_in(stack.folder).keys()

    os.killpg(stack.process.pid, signal.SIGINT)
    assert_stopped_cleanly(stack)
    assert "Traceback" not in stack.output
    stack.start()

    assert stack.password == password
    assert "Downloading" not in stack.output
    assert "Migrating" not in stack.output
    assert stack.evaluate(f"result = User.objects.get(is_staff=True).check_password({password!r})")

    stack.run("down")
    assert_stopped_cleanly(stack)


@pytest.mark.parametrize("stage", ["Starting the database", "Migrating", "Starting the web server"])
def test_a_signal_while_starting_leaves_nothing(new_stack, stage):
    stack = new_stack()
    stack.launch()
    stack.await_output(stage)

    stack.process.terminate()

    assert_stopped_cleanly(stack)


def test_it_recovers_from_whatever_is_killed(start_stack):
    stack = start_stack()
    second = stack.run("up", check=False)
    assert second.returncode == 1
    assert is_healthy(stack)

    killed = {name: stack.pid(name) for name in ("web", "schedule", "postgres", "redis")}
    for pid in killed.values():
        os.kill(pid, signal.SIGKILL)

    assert wait_for(lambda: all(stack.pid(name) != pid for name, pid in killed.items()), 120)
    assert wait_for(lambda: is_healthy(stack), 120)

    orphan = stack.pid("voice")
    stack.process.kill()
    stack.process.wait()
    stack.start()

    assert orphan not in processes_in(stack.folder)
    stack.process.terminate()
    assert_stopped_cleanly(stack)
