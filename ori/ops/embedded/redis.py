"""Redis, reachable only through a socket inside ORI_HOME."""

import redis

from ori.config import home
from ori.ops.embedded import programs
from ori.ops.embedded.daemon import Daemon

PACKAGES = ["redis-server 8.*"]

daemon = Daemon("redis")


def ensure_running() -> None:
    if daemon.comes_up(_answers):
        return
    server = programs.install("redis", PACKAGES) / "redis-server"
    private = ["--port", "0", "--unixsocket", home.redis_socket().name, "--unixsocketperm", "600"]
    keep_queued_tasks = ["--appendonly", "yes", "--save", ""]
    daemon.serve(
        [server, *private, *keep_queued_tasks, "--locale-collate", "C"],
        answers=_answers,
        cwd=home.private_dir("redis"),
    )


def _answers() -> bool:
    try:
        with redis.Redis.from_url(f"unix://{home.redis_socket()}", socket_timeout=5) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False
