import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from tenants.business_file.entries import LARGEST, Mistaken, Remark
from tenants.business_file.exporting import export_business
from tenants.business_file.importing import import_business
from tenants.management.base import tenant_called
from tenants.scope import tenant_scope


class Command(BaseCommand):
    help = "Read a business's settings from a YAML file, or write them as one, without secrets."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        reading = verbs.add_parser("import", help="create or update the business with its slug")
        reading.add_argument("file", help="a business file, or - for standard input")
        writing = verbs.add_parser("export", help="print a business's file")
        writing.add_argument("slug")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["verb"] == "import":
            self.load(options["file"])
            return
        tenant = tenant_called(options["slug"])
        with tenant_scope(tenant):
            self.stdout.write(export_business(tenant))

    def load(self, name: str) -> None:
        try:
            with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
                data = file.read(LARGEST + 1)
        except OSError as error:
            raise CommandError(f"{name}: {error.strerror}") from error
        try:
            imported = import_business(data)
        except Mistaken as error:
            lines = [_placed(name, mistake) for mistake in error.mistakes]
            raise CommandError("\n".join(["Nothing was changed.", *lines])) from None
        for note in imported.notes:
            self.stderr.write(_placed(name, note), self.style.WARNING)
        slug = imported.tenant.slug
        if imported.is_new:
            self.stdout.write(f"Created {slug}.")
        elif imported.changed:
            self.stdout.write(f"Updated {slug}: {', '.join(imported.changed)}.")
        else:
            self.stdout.write(f"{slug} is already as the file says.")


def _placed(name: str, remark: Remark) -> str:
    where = f"{name}, line {remark.line}" if remark.line else name
    return f"{where}: {remark.words}"
