import os
import signal
import socket
import subprocess
import sys

import pytest
from django.conf import settings
from redis import Redis

from ori.celery import app
from ori.ops import roles
from ori.ops.embedded import redis
from ori.ops.embedded.daemon import wait_for

QUEUE_A_TASK = """
from kombu.exceptions import OperationalError
from ori.celery import app

try:
    app.send_task("any")
except OperationalError:
    print("gave up")
"""


@pytest.mark.slow
def test_queueing_gives_up_on_a_redis_that_never_answers():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"redis://127.0.0.1:{silent.getsockname()[1]}"
        done = subprocess.run(
            [sys.executable, "-c", QUEUE_A_TASK],
            env={**os.environ, "DJANGO_SETTINGS_MODULE": "ori.settings", "REDIS_URL": address},
            capture_output=True,
            text=True,
            timeout=120,
        )
    assert done.stdout == "gave up\n", done.stderr


@pytest.fixture
def worker():
    environment = roles.environment("text") | {"DJANGO_SETTINGS_MODULE": "ori.settings"}
    with subprocess.Popen(roles.commands()["text"], env=environment) as process:
        yield process
        process.kill()


def takes(worker, **options):
    client = Redis.from_url(settings.REDIS_URL)
    app.send_task("celery.accumulate", [1], **options)
    wait_for(lambda: worker.poll() is not None or not client.llen("text"), 120)
    return worker.poll() is None and not client.llen("text")


def restart_redis(how):
    os.kill(redis.daemon.pid, how)
    redis.daemon.await_stop(30)
    redis.ensure_running()


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_worker_that_holds_a_task_reconnects_when_redis_restarts(worker, how):
    for _ in range(2):
        assert takes(worker, countdown=600)
        assert wait_for(lambda: Redis.from_url(settings.REDIS_URL).hlen("unacked"), 120)

        restart_redis(how)

        assert takes(worker)


@pytest.mark.slow
def test_a_busy_worker_outlives_restart_after_restart(worker):
    """Some of these land between a task's start and its acknowledgement."""
    for _ in range(8):
        assert takes(worker)
        for index in range(300):
            app.send_task("celery.accumulate", [1], countdown=index % 3 / 10)

        restart_redis(signal.SIGKILL)

    assert takes(worker)
