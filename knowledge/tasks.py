"""Django Q's entry points for ingestion."""

from django.utils import timezone
from django_q.tasks import async_task

from knowledge.ingestion.embedding import catch_up, is_behind
from knowledge.ingestion.locks import exclusively
from knowledge.ingestion.sources import due
from knowledge.ingestion.sync import sync
from knowledge.models import Collection, Source
from knowledge.retrieval.vectors import drop_unused_indexes
from tenants.scope import across_tenants, tenant_scope


def sync_source(tenant_id: int, source_id: int) -> None:
    with tenant_scope(tenant_id):
        source = due(timezone.now()).filter(pk=source_id).first()
        if source and sync(source, wait=False):
            # As a task of its own, so that other uploads become searchable by words first.
            async_task("knowledge.tasks.embed", tenant_id, source.collection_id)


def embed(tenant_id: int, collection_id: int) -> None:
    with tenant_scope(tenant_id):
        if collection := Collection.objects.filter(pk=collection_id).first():
            catch_up(collection, wait=False)


def sweep() -> None:
    """Start the resyncs that are due, and whatever a crash or an outage left undone."""
    with across_tenants():
        for source in due(timezone.now()):
            _start_if_idle("knowledge.tasks.sync_source", source)
        for collection in Collection.objects.select_related("embedding_service"):
            if is_behind(collection):
                _start_if_idle("knowledge.tasks.embed", collection)
    drop_unused_indexes()


def _start_if_idle(task: str, row: Source | Collection) -> None:
    with exclusively(row, wait=False) as is_idle:
        pass
    if is_idle:
        async_task(task, row.tenant_id, row.pk)
