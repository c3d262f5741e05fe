"""What the commands that work on one collection share."""

from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError

from knowledge.ingestion.sources import slug_for
from knowledge.models import Collection
from ori.management.base import TOO_LONG, read_lines
from tenants.management.base import tenant_called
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
    """Every line gets its answer: one that is too long as if blank, and is named at the end."""
    refused = []
    for number, line in enumerate(read_lines(), 1):
        if line is None:
            refused.append(f"Line {number} was not read, because {TOO_LONG}.")
        yield (line or "").replace("\0", "").strip()
    if refused:
        raise CommandError("\n".join(refused[:10]))
