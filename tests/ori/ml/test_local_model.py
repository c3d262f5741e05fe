import os
import signal
import subprocess
from contextlib import contextmanager
from typing import Literal

import httpx2
import pytest
from pydantic import BaseModel
from tokenizers import Tokenizer

from ori.config.home import SetupError
from ori.ml.chat import ChatClient, Endpoint
from ori.ml.local_model.catalogue import MODELS, weights_for
from ori.ml.local_model.server import NAME, local_endpoint
from ori.ml.weights import fetch
from ori.ops.embedded.daemon import Daemon, wait_for
from tests.local_model import SMALLEST, local_model_url  # noqa: F401
from tests.stack import ORI

CAPITAL = [{"role": "user", "content": "What is the capital of France?"}]


class Country(BaseModel):
    capital: Literal["Paris", "Rome"]


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("ORI_HOME", str(tmp_path))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "ori.settings")


@contextmanager
def chat_model(*arguments):
    command = [ORI, "chat_model", *arguments, "--threads=1"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def await_ready(process):
    assert any("is ready" in line for line in process.stdout)


def test_a_file_is_taken_only_if_it_is_gguf(tmp_path):
    weights = tmp_path / "my model.gguf"
    with pytest.raises(SetupError, match=r"No such file.*smollm2-135m"):
        weights_for(str(weights))
    weights.write_text("<html>Sign in to download</html>")
    with pytest.raises(SetupError, match="not a GGUF file"):
        weights_for(str(weights))
    weights.write_bytes(b"GGUF\3\0\0\0")
    assert weights_for(str(weights)) == weights


@pytest.mark.slow
def test_the_converted_model_tokenises_as_its_publisher_does(local_model_url):  # noqa: F811
    text = "<|im_start|>user\nIt's 42 Maple Ave, (416) 555-0142.  Café? नमस्ते<|im_end|>"
    publisher = Tokenizer.from_file(str(fetch(MODELS[SMALLEST], "tokenizer.json")))
    served = httpx2.post(local_model_url.replace("/v1", "/tokenize"), json={"content": text})
    assert served.json()["tokens"] == publisher.encode(text).ids


@pytest.mark.slow
def test_the_real_server_answers_in_words_and_to_a_schema(local_model_url):  # noqa: F811
    chat = ChatClient([Endpoint(local_model_url, SMALLEST)])
    assert "Paris" in chat.text(CAPITAL, deadline_s=120)
    assert chat.structured(CAPITAL, Country, deadline_s=120) == Country(capital="Paris")
    assert chat.text(CAPITAL, deadline_s=120, max_tokens=2) is None


@pytest.mark.slow
def test_the_command_is_found_while_it_runs_and_not_after(own_home):
    with chat_model(SMALLEST) as process:
        await_ready(process)
        endpoint = local_endpoint()
        with chat_model(SMALLEST) as second:
            assert "already running" in second.stdout.read()
        assert "Paris" in ChatClient([endpoint]).text(CAPITAL, deadline_s=120)
        assert ChatClient([Endpoint(endpoint.url, "keyless")]).text(CAPITAL, deadline_s=30) is None
    assert local_endpoint() is None
    assert not Daemon(NAME).is_running()


@pytest.mark.slow
def test_a_server_that_dies_is_forgotten_and_ends_the_command(own_home):
    with chat_model(str(weights_for(SMALLEST))) as process:
        await_ready(process)
        os.kill(Daemon(NAME).pid, signal.SIGKILL)
        assert wait_for(lambda: local_endpoint() is None, 30)
        assert "has stopped" in process.stdout.read()


@pytest.mark.slow
def test_a_damaged_file_is_reported(own_home, tmp_path):
    weights = tmp_path / "cut.gguf"
    with weights_for(SMALLEST).open("rb") as whole:
        weights.write_bytes(whole.read(3_000_000))
    with chat_model(str(weights)) as process:
        assert "did not start" in process.stdout.read()
        assert process.wait() == 1
