import os
import socket
import subprocess
import sys

import pytest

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
