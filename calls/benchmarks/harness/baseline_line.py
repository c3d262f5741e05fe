"""Starts the baseline in a process of its own, and rings it."""

import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from urllib.parse import urlencode

from calls.benchmarks.harness.scratch import Scratch
from calls.simulation.phone import Phone
from ori.config.home import SetupError
from ori.ops.embedded.port import free_port

STREAM_SID = "MZbaseline"
READY = "ready"


class DirectCall(Phone):
    expects_marks = False

    def __init__(self, caller: str, ports: SimpleQueue[int]) -> None:
        super().__init__()
        self._caller, self._ports = caller, ports

    def _follow_call(self) -> None:
        query = urlencode({"carrier_sid": self.sid, "caller_number": self._caller})
        port = self._ports.get()
        try:
            self._stream(f"ws://127.0.0.1:{port}/?{query}", STREAM_SID, {}, {})
        finally:
            self._ports.put(port)


@contextmanager
def baseline_line(ori: Scratch, capacity: int) -> Iterator[Callable[[str], Phone]]:
    """Gives the function that dials it. It books in the scratch Ori's database."""
    ports, free = [free_port() for _ in range(capacity)], SimpleQueue[int]()
    with subprocess.Popen(
        [*ori.stack.ori, *ori.command("calls.benchmarks.harness.baseline.serve", ports)],
        # As `ori up` does for Ori's own worker.
        env={"OPENBLAS_NUM_THREADS": "1", "LOGURU_LEVEL": "ERROR", **ori.stack.env},
        cwd=ori.stack.folder,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            for port in ports:
                if not process.stdout or process.stdout.readline().strip() != READY:
                    raise SetupError("The baseline did not start. Its own message is above.")
                free.put(port)
            yield lambda caller: DirectCall(caller, free).ring()
        finally:
            process.kill()
