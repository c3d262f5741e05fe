"""A real small chat model for slow tests: `from tests.local_model import local_model_url`."""

import subprocess

import pytest

from ori.ml.local_model.catalogue import weights_for
from ori.ml.local_model.server import is_ready, server_command
from ori.ops.embedded.daemon import wait_for
from ori.ops.embedded.port import free_port

SMALLEST = "smollm2-135m"


@pytest.fixture(scope="module")
def local_model_url(tmp_path_factory):
    """llama.cpp's base URL. It takes any model name and key, and Ori does not find it unasked."""
    port = free_port()
    command = server_command(weights_for(SMALLEST), port=port, threads=1)
    log = tmp_path_factory.mktemp("llama") / "server.log"
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            wait_for(lambda: server.poll() is not None or is_ready(port), 120)
            assert is_ready(port), log.read_text()
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()
