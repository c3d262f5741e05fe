"""Adding and removing what a collection reads from."""

from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from django.core.files import File
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.text import slugify
from django_q.tasks import async_task

from knowledge.ingestion.store import lock, remove_documents
from knowledge.models import Collection, Source
from knowledge.models.corpus import READING_VERSION
from knowledge.reading.formats import check_file, suffix_of
from ori.files.plaintext import tidy
from tenants.models import Tenant

# A polite crawl or a first embedding can take hours. A second delivery finds the row locked.
TASK_SECONDS = 24 * 3600


def slug_for(name: str) -> str:
    return slugify(name, allow_unicode=True)[:100]


def open_collection(tenant: Tenant, name: str) -> Collection:
    """The tenant's collection of that name, created if need be."""
    return Collection.objects.get_or_create(
        tenant=tenant, slug=slug_for(name), defaults={"name": name[:100]}
    )[0]


def is_address(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def add_source(collection: Collection, location: str, **options: Any) -> Source:
    """A site, or a file or folder on this machine. Only an operator may name a path."""
    kind = Source.Kind.SITE if is_address(location) else Source.Kind.PATH
    if kind == Source.Kind.PATH:
        location = str(Path(location).expanduser().resolve())
    return collection.sources.update_or_create(
        tenant_id=collection.tenant_id, kind=kind, location=location, defaults=options
    )[0]


def add_upload(collection: Collection, file: "File[Any]") -> Source:
    """Keep the file, in place of an earlier upload of the same name. Raises Unreadable."""
    name = tidy(Path(file.name or "").name)
    check_file(suffix_of(name), file.size)
    source, _ = collection.sources.get_or_create(
        tenant_id=collection.tenant_id, kind=Source.Kind.UPLOAD, location=name
    )
    _delete_file_on_commit(source)
    source.file.save(name, file)
    return source


def queue(source: Source) -> None:
    """Have a background worker read it, and then embed it."""
    source.status, source.attempts, source.done = Source.Status.QUEUED, 0, 0
    source.reading_version = READING_VERSION
    source.save(update_fields=["status", "attempts", "done", "reading_version"])
    queue_reading(source)


def queue_reading(source: Source) -> None:
    _enqueue("knowledge.tasks.sync_source", source)


def queue_embedding(collection: Collection) -> None:
    _enqueue("knowledge.tasks.embed", collection)


def _enqueue(task: str, row: Source | Collection) -> None:
    transaction.on_commit(partial(async_task, task, row.tenant_id, row.pk, timeout=TASK_SECONDS))


def due(now: datetime) -> QuerySet[Source]:
    """Sources that a crash left unfinished, that older code read, or whose time has come."""
    unfinished = Q(status__in=[Source.Status.QUEUED, Source.Status.READING])
    stale = Q(synced_at__lte=now - F("resync_hours") * timedelta(hours=1))
    return Source.objects.filter(unfinished | stale | Q(reading_version__lt=READING_VERSION))


@transaction.atomic
def remove_source(source: Source) -> None:
    # First, or a batch being saved just now would go with the source and stay in the index.
    lock(source.collection)
    remove_documents(source.collection, source.documents.all())
    _delete_file_on_commit(source)
    source.delete()


@transaction.atomic
def remove_collection(collection: Collection) -> None:
    for source in collection.sources.exclude(file=""):
        _delete_file_on_commit(source)
    collection.delete()


def _delete_file_on_commit(source: Source) -> None:
    if source.file.name:
        transaction.on_commit(partial(source.file.storage.delete, source.file.name))
