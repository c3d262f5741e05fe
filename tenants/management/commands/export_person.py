import os
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from tenants.management.base import OPERATOR, PersonCommand
from tenants.privacy.export import export
from tenants.privacy.registry import Dossier


class Command(PersonCommand):
    help = "Write everything that a business holds about one person to a zip file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--output", type=Path, default=Path("person.zip"), help="a new file")

    def act(self, dossier: Dossier, **options: Any) -> None:
        path = options["output"]
        try:
            with open(path, "xb", opener=partial(os.open, mode=0o600)) as file:
                export(dossier, file, by=OPERATOR, now=timezone.now(), unmask=True)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {path}.")
