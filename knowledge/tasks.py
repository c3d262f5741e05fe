"""Django Q's entry points for ingestion."""

from django.utils import timezone

from knowledge.answering.customers.replies import fetch_models_for
from knowledge.ingestion.embedding import catch_up, is_behind
from knowledge.ingestion.locks import is_idle
from knowledge.ingestion.sources import due, queue_embedding, queue_reading
from knowledge.ingestion.sync import sync
from knowledge.models import Collection
from knowledge.retrieval.vectors import drop_unused_indexes
from knowledge.website import background
from tenants.scope import across_tenants, tenant_scope

read_website = background.read


def sync_source(tenant_id: int, source_id: int) -> None:
    with tenant_scope(tenant_id):
        # It is due again at once if a new version was uploaded while it was being read.
        while (source := due(timezone.now()).filter(pk=source_id).first()) and sync(
            source, wait=False
        ):
            # As a task of its own, so that other uploads become searchable by words first.
            queue_embedding(source.collection)


def embed(tenant_id: int, collection_id: int) -> None:
    with tenant_scope(tenant_id):
        if collection := Collection.objects.filter(pk=collection_id).first():
            catch_up(collection, wait=False)
            fetch_models_for(collection)


def sweep() -> None:
    """Start the resyncs that are due, and whatever a crash or an outage left undone."""
    with across_tenants():
        for source in due(timezone.now()):
            if is_idle(source):
                queue_reading(source)
        for collection in Collection.objects.select_related("embedding_service"):
            if is_behind(collection) and is_idle(collection):
                queue_embedding(collection)
    drop_unused_indexes()
