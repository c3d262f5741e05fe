"""Background processes that one command starts and any later command can find or stop.

A process inherits a lock on its pid file and holds it for life, as do the processes it forks.
So "running" is the kernel's word, and a pid left by a crash or a reboot is never signalled.
"""

import fcntl
import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

from ori.config import home
from ori.config.home import SetupError

POLL_S = 0.05
START_PATIENCE_S = 120


def wait_for(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(POLL_S)
    return True


@dataclass
class Daemon:
    name: str
    stop_signal: signal.Signals = signal.SIGTERM
    _child: subprocess.Popen[bytes] | None = field(default=None, init=False)

    @property
    def log(self) -> Path:
        return home.private_dir("logs") / f"{self.name}.log"

    @property
    def _pid_file(self) -> Path:
        return home.private_dir("run") / f"{self.name}.pid"

    @property
    def pid(self) -> int | None:
        return int(self._pid_file.read_text() or 0) or None if self.is_running() else None

    def is_running(self) -> bool:
        with self._pid_file.open("a") as file:
            return not _try_lock(file, fcntl.LOCK_SH)

    def exit_code(self) -> int | None:
        """How the process started from here ended, whatever it left behind; None until it has."""
        return self._child.poll() if self._child else None

    def start(self, command: Sequence[str | Path], **options: Any) -> None:
        with self._claim() as pid_file:
            # A session of its own keeps a terminal's Ctrl-C away, so things stop in order.
            self._child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                pass_fds=[pid_file.fileno()],
                start_new_session=True,
                # The child signs, so it can be found even if this process is killed right now.
                preexec_fn=lambda: _sign(pid_file),
                **options,
            )

    def serve(
        self, command: Sequence[str | Path], *, answers: Callable[[], bool], **options: Any
    ) -> None:
        """Start a server that writes to its log, and return once it answers."""
        with self.log.open("ab") as log:
            self.start(command, stdout=log, stderr=log, **options)
        if not self.comes_up(answers):
            last_lines = self.log.read_text(errors="replace").splitlines()[-5:]
            raise SetupError("\n  ".join([f"{self.name} did not start. {self.log}:", *last_lines]))

    def comes_up(self, answers: Callable[[], bool]) -> bool:
        """Wait out a server that is starting or dying, and say which it was."""
        if not wait_for(lambda: not self.is_running() or answers(), START_PATIENCE_S):
            raise SetupError(f"{self.name} is running but does not answer. See {self.log}.")
        return self.is_running()

    @contextmanager
    def as_this_process(self) -> Iterator[None]:
        with self._claim() as pid_file:
            _sign(pid_file)
            yield

    def ask_to_stop(self) -> None:
        if pid := self.pid:
            with suppress(ProcessLookupError):
                os.kill(pid, self.stop_signal)

    def await_stop(self, patience_s: float) -> None:
        """Wait for the process to end, then kill it and whatever it forked."""
        if not wait_for(lambda: not self.is_running(), patience_s) and (pid := self.pid):
            for kill in (os.killpg, os.kill):
                with suppress(ProcessLookupError):
                    kill(pid, signal.SIGKILL)
            wait_for(lambda: not self.is_running(), 5)
        if self._child:
            self._child.wait()
            self._child = None

    def stop(self, patience_s: float = 30) -> None:
        self.ask_to_stop()
        self.await_stop(patience_s)

    @contextmanager
    def _claim(self) -> Iterator[TextIO]:
        with self._pid_file.open("a") as file:
            # Another command's `is_running` holds the lock for an instant.
            if not wait_for(lambda: _try_lock(file, fcntl.LOCK_EX), 0.5):
                raise SetupError(
                    f"`{self.name}` is already running for {home.state_dir()} (pid {self.pid}). "
                    "Stop it with `ori down`."
                )
            file.truncate(0)
            yield file


def running_daemons() -> list[Daemon]:
    known = (Daemon(path.stem) for path in sorted(home.private_dir("run").glob("*.pid")))
    return [daemon for daemon in known if daemon.is_running()]


def stop_together(daemons: Sequence[Daemon], patience_s: float) -> None:
    deadline = time.monotonic() + patience_s
    for daemon in daemons:
        daemon.ask_to_stop()
    for daemon in daemons:
        daemon.await_stop(deadline - time.monotonic())


def _sign(pid_file: TextIO) -> None:
    os.write(pid_file.fileno(), str(os.getpid()).encode())


def _try_lock(file: TextIO, kind: int) -> bool:
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
