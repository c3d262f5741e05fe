"""What the commands that work on one collection share."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError

from knowledge.ingestion.sources import slug_for
from knowledge.models import Collection
from tenants.management.lookup import tenant_called
from tenants.models import Tenant
from tenants.scope import tenant_scope


class CollectionCommand(BaseCommand):
    """Takes --tenant and --collection, and calls `run` in that tenant's scope."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tenant", required=True, help="the business's slug")
        parser.add_argument("--collection", required=True, help="the collection's name or slug")
        parser.add_argument("--json", action="store_true", help="print one JSON object a line")

    def handle(self, *args: Any, **options: Any) -> None:
        tenant = tenant_called(options["tenant"])
        with tenant_scope(tenant):
            self.run(self.find_collection(tenant, options["collection"]), options)

    def find_collection(self, tenant: Tenant, name: str) -> Collection:
        collections = Collection.objects.filter(tenant=tenant)
        if collection := collections.filter(slug__iexact=slug_for(name)).first():
            return collection
        if collection := collections.filter(name__iexact=name).first():
            return collection
        known = ", ".join(collections.values_list("slug", flat=True))
        hint = f"It has: {known}." if known else "Create one with `ori ingest`."
        raise CommandError(f"{tenant.slug} has no collection called {name!r}. {hint}")

    def run(self, collection: Collection, options: dict[str, Any]) -> None:
        raise NotImplementedError


def input_lines() -> Iterator[str]:
    """Standard input, a line at a time as it is typed. A blank line is a line too."""
    for line in sys.stdin.buffer:
        yield line.decode("utf-8-sig", errors="replace").replace("\0", "").strip()
