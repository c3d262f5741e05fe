"""A throwaway tenant for the retrieval benchmarks, and the reading of their data."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from knowledge.ingestion.embedding import catch_up
from knowledge.ingestion.sources import add_source, open_collection, remove_collection
from knowledge.ingestion.sync import sync
from knowledge.models import Collection
from knowledge.retrieval.vectors import drop_unused_indexes
from tenants.models import Tenant
from tenants.scope import across_tenants, tenant_scope


@contextmanager
def scratch_tenant(name: str, *, keep: bool) -> Iterator[Tenant]:
    with across_tenants():
        tenant, _ = Tenant.objects.get_or_create(
            slug=f"benchmark-{name}", is_demo=True, defaults={"name": f"Benchmark: {name}"}
        )
    with tenant_scope(tenant):
        try:
            yield tenant
        finally:
            if not keep:
                for collection in Collection.objects.all():
                    remove_collection(collection)
                tenant.delete()
                drop_unused_indexes()


def existing(path: Path) -> Path:
    if not path.exists():
        raise CommandError(f"The data folder has no {path}.")
    return path


def rows(path: Path) -> list[dict[str, Any]]:
    with existing(path).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


def embed(collection: Collection) -> Collection:
    if problem := catch_up(collection, threads=os.cpu_count() or 1):
        raise CommandError(problem)
    return collection


def ingest(tenant: Tenant, name: str, path: Path) -> Collection:
    say(f"Ingesting {path}")
    collection = open_collection(tenant, name)
    sync(add_source(collection, str(existing(path))))
    return embed(collection)
