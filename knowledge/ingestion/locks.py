import time
from collections.abc import Iterator
from contextlib import contextmanager
from zlib import crc32

from django.db import connection, models


@contextmanager
def exclusively(row: models.Model, *, wait: bool) -> Iterator[bool]:
    """Whether this process alone is working on the row. A crash lets go of it at once."""
    key = [crc32(row._meta.label.encode()) >> 1, int(row.pk) % 2**31]

    def ask(function: str) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s::integer, %s::integer)", key)
            return bool(cursor.fetchone()[0])

    # Waiting inside PostgreSQL would hold a snapshot, and deadlock with the holder's index build.
    while not (held := ask("pg_try_advisory_lock")) and wait:
        time.sleep(0.5)
    try:
        yield held
    finally:
        if held and not connection.needs_rollback:
            ask("pg_advisory_unlock")


def is_idle(row: models.Model) -> bool:
    with exclusively(row, wait=False) as held:
        return held
