"""What a command needs running before it starts."""

from django.core.cache import cache
from django.core.management import BaseCommand
from django.db import OperationalError, connection
from redis import RedisError

from ori.embedded import stores
from ori.home import SetupError
from ori.upgrading import migrate_if_needed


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
