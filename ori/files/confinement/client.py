"""The caller's side. One fork server serves a whole process, and is started on first use."""

import os
import pickle
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, TypeVarTuple

from ori.files.confinement.allowance import Allowance, TooDemanding
from ori.files.confinement.server import NAME_BYTES, READY

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

SERVE = "from ori.files.confinement.server import serve; serve()"


def confined(
    allowance: Allowance, reader: Callable[[*Arguments], Result], *arguments: *Arguments
) -> Result:
    """`reader(*arguments)`. Raises the reader's Unreadable, TooDemanding or ReaderFailed.

    The reader is a function in a module that needs no settings and no database.
    """
    with _server.child_for(reader.__module__) as child, child.makefile("rb") as answer:
        try:
            child.sendall(pickle.dumps((allowance, reader, arguments)))
            outcome: Any = pickle.load(answer)
        except (EOFError, ConnectionError, pickle.UnpicklingError):
            raise TooDemanding("it takes too long to read; split it or save it again") from None
    if isinstance(outcome, Exception):
        raise outcome
    result: Result = outcome
    return result


def prepare(reader: Callable[..., object]) -> None:
    """Wait for what only a first reading waits for, so that a deadline can start afterwards."""
    if not _server.has_imported(reader.__module__):
        with suppress(OSError):  # The reading itself will raise it.
            _server.child_for(reader.__module__).close()


class _Server:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._control: socket.socket | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._imported: set[str] = set()

    def has_imported(self, module: str) -> bool:
        return module in self._imported and bool(self._process and self._process.poll() is None)

    def child_for(self, module: str) -> socket.socket:
        """A socket to a new process that has `module` imported."""
        with self._lock:
            if not (child := self._ask(module)):
                self._start()
                child = self._ask(module)
        if not child:
            raise ChildProcessError(f"No process could be started for {module}.")
        return child

    def _ask(self, module: str) -> socket.socket | None:
        if not self._control:
            return None
        ours, theirs = socket.socketpair()
        with theirs, suppress(ConnectionError):
            socket.send_fds(self._control, [module.encode().ljust(NAME_BYTES)], [theirs.fileno()])
        if ours.recv(1) == READY:
            self._imported.add(module)
            return ours
        ours.close()
        return None

    def _start(self) -> None:
        self._imported.clear()
        if self._control:
            self._control.close()
        self._control, theirs = socket.socketpair()
        # With no threads of NumPy's, the server is safe to fork.
        environment = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", SERVE],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=os.environ | environment,
                start_new_session=True,
            )


_server = _Server()
