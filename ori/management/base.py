"""What commands share: starting what they need, and reading standard input."""

import sys
from collections.abc import Iterator

from django.core.cache import cache
from django.core.management import BaseCommand
from django.db import OperationalError, connection
from redis import RedisError

from ori.config.home import SetupError
from ori.ops.embedded import stores
from ori.ops.upgrading import migrate_if_needed


class StandaloneCommand(BaseCommand):
    """A command for which nothing is started. Any other finds a migrated database and Redis."""

    requires_system_checks = []


def start_stores() -> None:
    stores.start()
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise SetupError(f"Cannot reach PostgreSQL (check DATABASE_URL): {error}") from error
    try:
        cache.get("ping")
    except RedisError as error:
        raise SetupError(f"Cannot reach Redis (check REDIS_URL): {error}") from error


def prepare_database() -> None:
    start_stores()
    migrate_if_needed()


LONGEST_KB = 100
LONGEST = LONGEST_KB * 1024
TOO_LONG = f"it is too long: the limit is {LONGEST_KB} KB"


def read_lines() -> Iterator[str | None]:
    """None stands for a line that is too long, so that answers stay in step with lines."""
    while line := sys.stdin.buffer.readline(LONGEST + 1):
        if len(line) <= LONGEST or line.endswith(b"\n"):
            yield line.decode("utf-8-sig", errors="replace")
            continue
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(LONGEST)
        yield None
