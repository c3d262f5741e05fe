"""llama.cpp on loopback, and how the other processes of this ORI_HOME find it."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx2
from filelock import FileLock

from ori.config import home
from ori.config.home import SetupError
from ori.ml.chat import Endpoint
from ori.ops.embedded.daemon import Daemon
from ori.ops.embedded.port import free_port
from ori.ops.embedded.programs import install

NAME = "chat-model"
PROGRAM = "llama-server"
CONTEXT_TOKENS = 8192
# Requests that it works on together. More wait in Ori's queue, where live calls go first.
SEATS = 2


def llama_server() -> Path:
    """An operator's own build comes first: conda-forge's uses no AVX on x86, and is slow."""
    return Path(shutil.which(PROGRAM) or install("llama.cpp", ["llama.cpp"]) / PROGRAM)


def local_endpoint() -> Endpoint | None:
    """The model that `ori chat_model` is serving, for as long as it is."""
    try:
        address = json.loads(_address_file().read_text())
    except FileNotFoundError:
        return None
    # The file outlives a crash, after which its port may be anyone's.
    if address["pid"] != Daemon(NAME).pid:
        return None
    return Endpoint(address["url"], address["model"], _key(), seats=SEATS, is_ours=True)


@contextmanager
def serving(weights: Path, *, threads: int | None = None) -> Iterator[Endpoint]:
    port = free_port()
    command = server_command(weights, port=port, threads=threads)
    endpoint = Endpoint(
        f"http://127.0.0.1:{port}/v1", weights.stem, _key(), seats=SEATS, is_ours=True
    )
    daemon = Daemon(NAME)
    with ExitStack() as cleanup:
        with FileLock(_address_file().with_suffix(".lock")):
            if daemon.is_running():
                raise SetupError(f"A local chat model is already running (pid {daemon.pid}).")
            cleanup.callback(daemon.stop, patience_s=5)
            environment = {**os.environ, "LLAMA_API_KEY": endpoint.key}
            daemon.serve(command, answers=lambda: is_ready(port), env=environment)
        draft = _address_file().with_suffix(".draft")
        draft.write_text(
            json.dumps({"pid": daemon.pid, "url": endpoint.url, "model": weights.stem})
        )
        draft.replace(_address_file())
        yield endpoint


def server_command(weights: Path, *, port: int, threads: int | None = None) -> list[str]:
    return [
        str(llama_server()),
        *("--model", str(weights)),
        *("--host", "127.0.0.1"),
        *("--port", str(port)),
        *("--ctx-size", str(CONTEXT_TOKENS)),
        *("--threads", str(threads or -1)),
        "--no-webui",
    ]


def is_ready(port: int) -> bool:
    try:
        return httpx2.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success
    except httpx2.TransportError:
        return False


def _address_file() -> Path:
    return home.private_dir("run") / f"{NAME}.json"


def _key() -> str:
    return home.stored_secret("chat-model-key", entropy_bytes=24)
