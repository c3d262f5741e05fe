import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from ori.files.addresses import Listing, read_addresses
from ori.files.plaintext import Unreadable
from tenants.business.address_list import replace_streets
from tenants.management.base import tenant_called
from tenants.models import Tenant
from tenants.scope import tenant_scope


class Command(BaseCommand):
    help = (
        "Replace a business's address list with the streets in these CSV, XLSX or GeoJSON files, "
        "which may be zipped or gzipped. Exits 1 if a row could not be read."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", type=Path, nargs="+", metavar="file")
        parser.add_argument("--tenant", required=True, help="the business's slug")
        parser.add_argument("--region", default="", help="keep one province or state, such as ON")
        parser.add_argument("--json", action="store_true", help="print one JSON object a street")

    def handle(self, *args: Any, **options: Any) -> None:
        tenant = tenant_called(options["tenant"])
        listing = self.read(tenant, options["files"], options["region"])
        with tenant_scope(tenant):
            replace_streets(tenant, listing.streets, timezone.now())
        if options["json"]:
            for (name, town), numbers in listing.streets.items():
                street = {"name": name, "town": town, "numbers": numbers}
                self.stdout.write(json.dumps(street))
        (self.stderr if options["json"] else self.stdout).write(str(listing))
        for remark in listing.notes:
            self.stderr.write(remark)
        if listing.problems:
            raise CommandError("\n".join(["The rest were loaded.", *listing.problems]))

    def read(self, tenant: Tenant, files: list[Path], region: str) -> Listing:
        for path in files:
            try:
                path.open("rb").close()
            except OSError as error:
                raise CommandError(f"{path}: {error.strerror}") from error
        try:
            return read_addresses(
                files, area=[] if tenant.postal_prefixes else tenant.towns, region=region
            )
        except Unreadable as problem:
            named = f"{files[0]}: " if len(files) == 1 else ""
            raise CommandError(f"{named}{problem}. The list has not changed.") from problem
