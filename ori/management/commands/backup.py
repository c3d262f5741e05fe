from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from ori.management.base import StandaloneCommand, start_stores
from ori.ops.backups import back_up


class Command(StandaloneCommand):
    help = "Write the database, the stored files and Ori's secrets to one file. Ori may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, such as ori.zip")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} already exists. Name a new file.")
        start_stores()  # Unmigrated, so that a backup taken before an upgrade can undo it.
        try:
            back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {file}. It holds customers' data: keep it private.")
