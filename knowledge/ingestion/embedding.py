"""Brings a collection's vectors up to date with its passages and its choice of model."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from knowledge.ingestion.locks import exclusively
from knowledge.ingestion.store import lock
from knowledge.models import Collection, Embedding, EmbeddingService, Passage, VectorSet
from knowledge.retrieval import vectors
from knowledge.retrieval.encoders import EmbeddingFailed, embed_for, encoder
from ori.ml.embeddings import Vectors
from ori.ml.weights import WeightsUnavailable

BATCH = 64


def embedded_count(collection: Collection) -> int:
    """How many passages have a vector from the model that the collection has chosen."""
    model, service = _chosen(collection)
    chosen = collection.vector_sets.filter(model=model, service=service).first()
    return chosen.embeddings.count() if chosen else 0


def is_behind(collection: Collection) -> bool:
    if collection.mode == Collection.Mode.LEXICAL or not collection.passage_count:
        return False
    if collection.embedding_problem or embedded_count(collection) < collection.passage_count:
        return True
    sets = collection.vector_sets.all()
    return any(not each.is_live or vectors.lacks_index(each) for each in sets)


def catch_up(
    collection: Collection,
    *,
    wait: bool = True,
    threads: int = 1,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> str:
    """Embed what is missing, then make that set live. Returns what stopped it, or ""."""
    with exclusively(collection, wait=wait) as held:
        collection.refresh_from_db()
        if not held or collection.mode == Collection.Mode.LEXICAL or not collection.passage_count:
            return ""
        problem = ""
        try:
            target = _target(collection)
            _fill(target, threads, on_progress)
            vectors.ensure_index(target)
            _go_live(target)
        except (EmbeddingFailed, WeightsUnavailable) as error:
            problem = str(error)
        collection.embedding_problem = problem
        collection.save(update_fields=["embedding_problem"])
        return problem


def _chosen(collection: Collection) -> tuple[str, EmbeddingService | None]:
    service = collection.embedding_service
    return service.model if service else collection.local_model, service


def _target(collection: Collection) -> VectorSet:
    model, service = _chosen(collection)
    sets = collection.vector_sets
    return sets.filter(model=model, service=service).first() or sets.create(
        tenant_id=collection.tenant_id,
        model=model,
        service=service,
        dimensions=encoder(model, service, patient=True).embed(["dimensions"]).shape[1],
        # With nothing to fall back on, even a part-filled set is better than none.
        is_live=not sets.filter(is_live=True).exists(),
    )


def _missing(target: VectorSet) -> QuerySet[Passage]:
    has_vector = Exists(Embedding.objects.filter(vector_set=target, passage=OuterRef("pk")))
    return Passage.objects.filter(~has_vector, collection=target.collection_id, is_evidence=True)


def _fill(target: VectorSet, threads: int, on_progress: Callable[[int, int], None]) -> None:
    def embed(texts: list[str]) -> Vectors:
        if target.service or threads == 1:
            return embed_for(target, texts, patient=True)
        with ThreadPoolExecutor(threads) as pool:
            return np.concatenate(list(pool.map(lambda text: embed_for(target, [text]), texts)))

    while ids := list(_missing(target).order_by("pk").values_list("pk", flat=True)):
        for start in range(0, len(ids), BATCH):
            batch = Passage.objects.filter(pk__in=ids[start : start + BATCH])
            if not (passages := list(batch.select_related("document"))):
                continue
            rows = embed([passage.indexed_text for passage in passages])
            with transaction.atomic():
                lock(target.collection)
                surviving = set(batch.values_list("pk", flat=True))
                Embedding.objects.bulk_create(
                    Embedding(
                        tenant_id=target.tenant_id, vector_set=target, passage=passage, vector=row
                    )
                    for passage, row in zip(passages, rows, strict=True)
                    if passage.pk in surviving
                )
            on_progress(min(start + BATCH, len(ids)), len(ids))


def _go_live(target: VectorSet) -> None:
    others = target.collection.vector_sets.exclude(pk=target.pk)
    with transaction.atomic():
        replaced = others.update(is_live=False)
        VectorSet.objects.filter(pk=target.pk).update(is_live=True)
    if replaced:
        others.delete()
        vectors.drop_unused_indexes()
