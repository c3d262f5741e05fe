import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import connection

from ori.management.base import StandaloneCommand, start_stores
from ori.ops.backups import restore
from ori.ops.embedded.supervisor import supervisor

ORI = [sys.executable, "-P", "-c", "from ori.cli import main; main()"]


class Command(StandaloneCommand):
    help = "Load what `ori backup` wrote. Stop every role first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="discard what is here now")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        if supervisor.is_running():
            raise CommandError("Ori is running. Stop it with `ori down` first.")
        start_stores()
        if not replace and holds_data():
            raise CommandError("This installation already has data. Add --replace to discard it.")
        try:
            made_at = restore(file)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error}.") from error
        if subprocess.run([*ORI, "migrate", "--verbosity=0"]).returncode:
            raise CommandError("The backup is loaded, but not ready. `ori migrate` tries again.")
        self.stdout.write(f"Restored the backup of {made_at.isoformat(timespec='seconds')}.")


def holds_data() -> bool:
    tables = {"tenants_tenant", "tenants_user"} & set(connection.introspection.table_names())
    with connection.cursor() as cursor:
        return any(cursor.execute(f"SELECT 1 FROM {table} LIMIT 1").rowcount for table in tables)
