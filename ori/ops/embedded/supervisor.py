"""Keep the web server and the workers running, and leave nothing behind."""

import signal
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from types import FrameType

from ori.config.home import SetupError
from ori.ops import roles
from ori.ops.embedded import stores
from ori.ops.embedded.daemon import Daemon, running_daemons, stop_together

STOP_PATIENCE_S = 10
LONGEST_PAUSE_S = 30

supervisor = Daemon("up")


@dataclass
class Process:
    daemon: Daemon
    command: Sequence[str]
    started_at: float = 0
    pause_s: float = 0

    def start(self) -> None:
        self.daemon.start(self.command, env=roles.environment(self.daemon.name))
        self.started_at = time.monotonic()

    def restart_if_dead(self) -> None:
        """Restart at once after a long run, and ever more slowly after short ones."""
        code = self.daemon.exit_code()
        since_start_s = time.monotonic() - self.started_at
        if code is None or since_start_s < self.pause_s:
            return
        print(f"The {self.daemon.name} process exited with {code}; restarting it", file=sys.stderr)
        ran_long = since_start_s > 2 * LONGEST_PAUSE_S
        self.pause_s = 0 if ran_long else min(2 * self.pause_s + 1, LONGEST_PAUSE_S)
        self.daemon.await_stop(patience_s=0)
        self.start()


class Processes:
    def __init__(self, commands: Mapping[str, Sequence[str]]) -> None:
        # SIGINT, so that a voice worker does not wait for calls whose web server has gone.
        self._all = [
            Process(Daemon(name, signal.SIGINT if name == "voice" else signal.SIGTERM), command)
            for name, command in commands.items()
        ]

    def start(self) -> None:
        for process in self._all:
            process.start()

    def require_alive(self) -> None:
        for process in self._all:
            if (code := process.daemon.exit_code()) is not None:
                raise SetupError(
                    f"The {process.daemon.name} process exited with {code} while starting. "
                    "Its own message is above."
                )

    def restart_the_dead(self) -> None:
        if not stores.are_running():
            print("PostgreSQL or Redis stopped; restarting it", file=sys.stderr)
            stores.start()
        for process in self._all:
            process.restart_if_dead()

    def stop(self) -> None:
        stop_together([process.daemon for process in self._all], STOP_PATIENCE_S)


@contextmanager
def supervising(processes: Processes) -> Iterator[None]:
    """Run the block until it fails or a signal ends it, then stop all that ORI_HOME runs."""
    with supervisor.as_this_process():
        try:
            with _until_signalled():
                yield
        finally:
            processes.stop()
            stop_everything_else()


def stop_everything_else() -> None:
    """Stop every daemon but the supervisor: the stores last, as the others write to them."""
    spared = stores.NAMES | {supervisor.name}
    stop_together([d for d in running_daemons() if d.name not in spared], STOP_PATIENCE_S)
    stores.stop()


@contextmanager
def _until_signalled() -> Iterator[None]:
    endings = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # nohup's wish stands.
        endings.append(signal.SIGHUP)
    for ending in (*endings, signal.SIGALRM):
        signal.signal(ending, _interrupt)
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        # An impatient second Ctrl-C must not cut the tidying short.
        for ending in (*endings, signal.SIGALRM):
            signal.signal(ending, signal.SIG_IGN)


def _interrupt(number: int, frame: FrameType | None) -> None:
    # Python drops an exception raised in a finaliser or a fork hook, so ask again until it lands.
    signal.alarm(1)
    raise KeyboardInterrupt
