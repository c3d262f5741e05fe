"""Start and stop whichever of PostgreSQL and Redis the operator has not supplied."""

import os

from filelock import FileLock

from ori.config import home
from ori.ops.embedded import postgres, redis

NAMES = {postgres.daemon.name, redis.daemon.name}


def start() -> None:
    with _one_at_a_time():
        if not os.environ.get("DATABASE_URL"):
            postgres.ensure_running()
        if not os.environ.get("REDIS_URL"):
            redis.ensure_running()


def are_running() -> bool:
    has_postgres = os.environ.get("DATABASE_URL") or postgres.daemon.is_running()
    has_redis = os.environ.get("REDIS_URL") or redis.daemon.is_running()
    return bool(has_postgres and has_redis)


def stop() -> None:
    with _one_at_a_time():
        redis.daemon.stop()
        postgres.daemon.stop()


def _one_at_a_time() -> FileLock:
    return FileLock(home.private_dir("run") / "stores.lock")
