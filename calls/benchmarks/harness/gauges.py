"""What a scratch Ori is using, and how long its web server holds up a frame of audio."""

import json
import threading
import time
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import psutil
from redis import Redis
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.server import ServerConnection, serve

from calls.benchmarks.harness.scratch import Scratch
from calls.simulation.phone import FRAME_S, quiet
from calls.telephony.twiml import MEDIA_PATH
from calls.voice.slots import Slot

PROBE_SID = "CAprobe"
PROBES_A_SAMPLE, PROBE_EVERY_S = 10, 0.1


@dataclass
class Readings:
    round_trips_ms: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)


def usage(ori: Scratch) -> dict[str, int]:
    """Of the web server and the voice worker together, and of the stores that they use."""
    processes = _call_takers(ori)
    [clients] = ori.rows("SELECT count(*) FROM pg_stat_activity WHERE datname IS NOT NULL")
    with Redis.from_url(ori.stack.redis_url) as redis:
        redis_connections = len(redis.client_list())
    return {
        "megabytes": round(_megabytes(processes)),
        "threads": sum(each.num_threads() for each in processes),
        "open_files": sum(each.num_fds() for each in processes),
        "postgres_connections": clients["count"],
        "redis_connections": redis_connections,
    }


def cpu_seconds(ori: Scratch) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in _call_takers(ori))


def token_for(worker: str) -> str:
    """Runs in the scratch Ori, whose key must sign it."""
    return Slot(worker, "probe", PROBE_SID).token()


@contextmanager
def watching(ori: Scratch) -> Iterator[Readings]:
    """Bounces frames off an echo that stands in for a worker, through the real web server."""
    readings, done = Readings(), threading.Event()
    with serve(_echo, "127.0.0.1", 0, compression=None) as echo:
        threading.Thread(target=echo.serve_forever, daemon=True).start()
        token = ori.call(f"{__name__}.token_for", f"127.0.0.1:{echo.socket.getsockname()[1]}")
        watcher = threading.Thread(target=_watch, args=(ori, token, readings, done), daemon=True)
        watcher.start()
        try:
            yield readings
        finally:
            done.set()
            watcher.join()


def _watch(ori: Scratch, token: str, readings: Readings, done: threading.Event) -> None:
    frame = json.dumps({"event": "media", "media": {"payload": b64encode(quiet(FRAME_S)).decode()}})
    start = {"start": {"callSid": PROBE_SID, "customParameters": {"token": token}}}
    processes = _call_takers(ori)
    with connect(f"ws://localhost:{ori.stack.port}/{MEDIA_PATH}", proxy=None) as socket:
        socket.send(json.dumps(start))
        socket.recv()
        while not done.wait(PROBE_EVERY_S):
            sent_at = time.monotonic()
            socket.send(frame)
            socket.recv()
            readings.round_trips_ms.append(1000 * (time.monotonic() - sent_at))
            if len(readings.round_trips_ms) % PROBES_A_SAMPLE == 0:
                readings.megabytes.append(_megabytes(processes))


def _echo(socket: ServerConnection) -> None:
    with suppress(ConnectionClosed):
        for message in socket:
            socket.send(message)


def _call_takers(ori: Scratch) -> list[psutil.Process]:
    return [psutil.Process(ori.stack.pid(name)) for name in ("web", "voice")]


def _megabytes(processes: list[psutil.Process]) -> float:
    return sum(each.memory_info().rss for each in processes) / 1e6
