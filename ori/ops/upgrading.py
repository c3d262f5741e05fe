"""Bringing a database up to this release: back it up, migrate it, and finish any restore."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from ori.config import home
from ori.config.home import SetupError
from ori.ops import backups

MIGRATION_LOCK = int.from_bytes(b"ori-mig")
BACKUPS_KEPT = 3
# They hold people who have since been erased, and records past their retention.
BACKUPS_LAST = timedelta(days=30)


class Migrate(migrate.Command):
    """`ori migrate`."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)  # type: ignore[arg-type]
        parser.add_argument("--no-backup", action="store_true", help="do not back up first")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        with _one_at_a_time():
            # A named migration may lie behind, and going back drops columns.
            if not options["no_backup"] and (options["migration_name"] or _is_behind()):
                _back_up()
            super().handle(*args, **options)
            if not _is_behind():
                backups.finish_restore()


def migrate_if_needed() -> None:
    with _one_at_a_time():
        if _is_behind():
            _back_up()
            print("Migrating the database", file=sys.stderr)
            call_command("migrate", interactive=False, verbosity=0)
        backups.finish_restore()


def forget_old_backups() -> None:
    for path in _backups():
        if timezone.now().timestamp() - path.stat().st_mtime > BACKUPS_LAST.total_seconds():
            path.unlink()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    with connection.cursor() as cursor:
        # In the database, so that it also holds between machines that share one.
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _back_up() -> None:
    applied = len(MigrationExecutor(connection).loader.applied_migrations)
    if not applied or backups.is_restoring():
        return
    schema = f"-schema-{applied}.zip"
    target = home.private_dir("backups") / f"upgrade-{timezone.now():%Y%m%d-%H%M%S}{schema}"
    print(f"Backing up to {target} before migrating", file=sys.stderr)
    try:
        backups.back_up(target)
    except Exception as error:  # A bucket's errors share no base class with a disk's.
        raise SetupError(
            f"Nothing was migrated, because the backup failed: {error}\nPut that right, or "
            "back up some other way and run `ori migrate --no-backup`."
        ) from error
    # One for each schema, or a migration that keeps failing would push out the one from before it.
    others = [path for path in _backups() if not path.name.endswith(schema)]
    for path in set(_backups()) - {target, *others[1 - BACKUPS_KEPT :]}:
        path.unlink()


def _backups() -> list[Path]:
    """Oldest first."""
    return sorted(home.private_dir("backups").glob("upgrade-*-schema-*.zip"))
