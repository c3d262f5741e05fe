"""Nearest neighbours within one vector set.

A small set is scanned exactly. A large one gets an HNSW index over its rows alone, so no other
tenant's or collection's vectors can use up the candidates that a search is allowed.
"""

from collections.abc import Iterable

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Cast
from pgvector import HalfVector
from pgvector.django import HalfVectorField, MaxInnerProduct

from knowledge.models import Collection, Embedding, VectorSet
from ori.ml.embeddings import Vectors
from tenants.scope import across_tenants

INDEX_FROM = 10_000
MAX_INDEXED_DIMENSIONS = 4000
EF_SEARCH = 200
INDEX_PREFIX = "knowledge_hnsw_"


def live_set(collection: Collection) -> VectorSet | None:
    if collection.mode == Collection.Mode.LEXICAL:
        return None
    return collection.vector_sets.select_related("service__tenant").filter(is_live=True).first()


def is_paid_for(collection: Collection) -> bool:
    """Embedding the query with a hosted model would send it out and cost money."""
    vector_set = live_set(collection)
    return vector_set is not None and vector_set.service_id is not None


def nearest(vector_set: VectorSet, vector: Vectors, count: int) -> dict[int, float]:
    """The cosines of the closest passages, by passage id."""
    with transaction.atomic(), connection.cursor() as cursor:
        # An iterative scan keeps going when deleted rows take up places among the candidates.
        cursor.execute(
            f"SET LOCAL hnsw.ef_search = {EF_SEARCH}; SET LOCAL hnsw.iterative_scan = relaxed_order"
        )
        rows = _distances(vector_set, vector).order_by(F("distance"))[:count]
        return {passage: -distance for passage, distance in rows}


def cosines(vector_set: VectorSet, vector: Vectors, passages: Iterable[int]) -> dict[int, float]:
    rows = _distances(vector_set, vector).filter(passage__in=passages)
    return {passage: -distance for passage, distance in rows}


def _distances(vector_set: VectorSet, vector: Vectors) -> QuerySet[Embedding, tuple[int, float]]:
    sized = Cast("vector", HalfVectorField(dimensions=vector_set.dimensions))
    rows = Embedding.objects.filter(vector_set=vector_set)
    distance = MaxInnerProduct(sized, HalfVector(vector))
    return rows.annotate(distance=distance).values_list("passage_id", "distance")


def lacks_index(vector_set: VectorSet) -> bool:
    is_built = _indexes().get(f"{INDEX_PREFIX}{vector_set.pk}")
    if is_built or vector_set.dimensions > MAX_INDEXED_DIMENSIONS:
        return False
    return vector_set.embeddings.count() >= INDEX_FROM


def ensure_index(vector_set: VectorSet) -> None:
    """Build the set's index once it is big enough to need one. Reads and writes go on meanwhile."""
    if not lacks_index(vector_set):
        return
    name, size = f"{INDEX_PREFIX}{vector_set.pk}", vector_set.embeddings.count()
    # The build is many times slower once the graph no longer fits in memory.
    megabytes = min(64 + size * (2 * vector_set.dimensions + 800) // 2**20, 2048)
    with connection.cursor() as cursor:
        cursor.execute(f"DROP INDEX {_concurrently()} IF EXISTS {name}")
        cursor.execute(f"SET maintenance_work_mem = '{megabytes}MB'")
        # A parallel build keeps the graph in shared memory, of which containers have little.
        cursor.execute("SET max_parallel_maintenance_workers = 0")
        cursor.execute(
            f"CREATE INDEX {_concurrently()} {name} ON knowledge_embedding USING hnsw "
            f"((vector::halfvec({vector_set.dimensions})) halfvec_ip_ops) "
            f"WHERE vector_set_id = {vector_set.pk}"
        )
        cursor.execute("RESET maintenance_work_mem; RESET max_parallel_maintenance_workers")
        cursor.execute("ANALYZE knowledge_embedding")


def drop_unused_indexes() -> None:
    indexes = set(_indexes())
    with across_tenants():
        used = {f"{INDEX_PREFIX}{pk}" for pk in VectorSet.objects.values_list("pk", flat=True)}
    with connection.cursor() as cursor:
        for name in indexes - used:
            cursor.execute(f"DROP INDEX {_concurrently()} IF EXISTS {name}")


def _indexes() -> dict[str, bool]:
    """Each vector index, and whether its build finished."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT indexrelid::regclass::text, indisvalid FROM pg_index "
            "WHERE indrelid = 'knowledge_embedding'::regclass"
        )
        return {name: valid for name, valid in cursor if name.startswith(INDEX_PREFIX)}


def _concurrently() -> str:
    return "" if connection.in_atomic_block else "CONCURRENTLY"
