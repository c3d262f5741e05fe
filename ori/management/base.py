"""What a command needs running before it starts."""

import sys

from django.core.cache import cache
from django.core.management import BaseCommand, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from redis import RedisError

from ori.embedded import stores
from ori.home import SetupError

MIGRATION_LOCK = int.from_bytes(b"ori-mig")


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


def migrate_if_needed() -> None:
    with connection.cursor() as cursor:
        # In the database, so that it also holds between machines that share one.
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                print("Migrating the database", file=sys.stderr)
                call_command("migrate", interactive=False, verbosity=0)
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def prepare_database() -> None:
    start_stores()
    migrate_if_needed()
