"""Search time and recall in very large collections, with real text and synthetic vectors.

Each passage is made of sentences from one real passage and two of its neighbours, and its vector
is a noisy blend of theirs. Queries are real, and are embedded as part of the time.
"""

import argparse
import time
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
import sentencex
from django.db import connection, transaction
from pgvector import HalfVector

from knowledge.benchmarks._scratch import existing, rows, say, scratch_tenant
from knowledge.ingestion.sources import open_collection, remove_collection
from knowledge.models import Collection, Document, Passage
from knowledge.reading.chunking import chunk
from knowledge.reading.draft import Draft
from knowledge.reading.formats import read
from knowledge.retrieval import postings, vectors
from knowledge.retrieval.search import CANDIDATES, embed_queries, search
from ori.ml import embeddings
from tenants.models import Tenant

NEEDS_DATABASE = True

SEEDS = 3000
NEIGHBOURS = 50
NOISE = 0.4
PASSAGES_PER_DOCUMENT = 60
BATCH = 6000
COPY = "COPY knowledge_embedding (tenant_id, vector_set_id, passage_id, vector) FROM STDIN BINARY"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="a folder holding scifact/, qa/ and philosophy/")
    parser.add_argument("--sizes", type=int, nargs="+", default=[110_000, 500_000])
    parser.add_argument("--queries", type=int, default=300)
    parser.add_argument("--keep", action="store_true", help="keep the collections for another run")


def run(options: argparse.Namespace) -> Iterator[dict[str, object]]:
    random = np.random.default_rng(0)
    asked = rows(options.data / "scifact/claims.jsonl")
    asked += rows(options.data / "qa/answerable.jsonl")[::2]
    queries = [asked[at]["text"] for at in random.permutation(len(asked))[: options.queries]]
    with scratch_tenant("scale", keep=options.keep) as tenant:
        factory = _Factory(options.data)
        collections = [_collection(tenant, size, factory) for size in options.sizes]
        say("Timing")
        for collection in collections:
            for row in asked[-100:]:
                search(collection, row["text"])
        # The sizes take turns, so that whatever else the machine is doing slows them alike.
        times = np.array([[_timed(each, query) for each in collections] for query in queries])
        p50, p95 = np.percentile(times, [50, 95], axis=0)
        for at, collection in enumerate(collections):
            yield {
                "passages": collection.passage_count,
                "p50_ms": round(p50[at], 1),
                "p95_ms": round(p95[at], 1),
                "corpus_growth": round(options.sizes[at] / options.sizes[0], 2),
                "p95_growth": round(p95[at] / p95[0], 2),
                **_against_exact(collection, queries[:50]),
            }


def _timed(collection: Collection, query: str) -> float:
    started = time.perf_counter()
    search(collection, query)
    return (time.perf_counter() - started) * 1000


def _against_exact(collection: Collection, queries: list[str]) -> dict[str, object]:
    """How much of the true top ten the index finds: by vectors alone, and after fusion."""

    def tops(query: str) -> tuple[set[int], set[int]]:
        embedded = embed_queries(collection, [query])
        assert embedded is not None
        near = vectors.nearest(embedded[0], embedded[1][0], CANDIDATES)
        fused = {hit.passage.pk for hit in search(collection, query)}
        return set(sorted(near, key=lambda passage: -near[passage])[:10]), fused

    found = [tops(query) for query in queries]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_indexscan = off")
        exact = [tops(query) for query in queries]
        exact_ms = np.median([_timed(collection, query) for query in queries[:10]])
    shares = [
        [len(ours & true) / len(true) for ours, true in zip(*pair, strict=True)]
        for pair in zip(found, exact, strict=True)
    ]
    by_vectors, fused = np.mean(shares, axis=0).round(3).tolist()
    return {"exact_p50_ms": round(exact_ms), "vector_recall": by_vectors, "fused_recall": fused}


class _Factory:
    def __init__(self, data: Path) -> None:
        self.random = np.random.default_rng(1)
        files = [*sorted(existing(data / "philosophy").glob("*.md")), data / "qa/corpus.jsonl"]
        drafts = [
            draft
            for file in [*files, data / "scifact/corpus.jsonl"]
            for draft in read(file.name, existing(file).read_bytes())
            if isinstance(draft, Draft)
        ]
        self.texts = [piece.text for draft in drafts for piece in chunk(draft)][:SEEDS]

    @cached_property
    def seeds(self) -> tuple[embeddings.Vectors, list[list[str]]]:
        say(f"Embedding {len(self.texts):,} real passages")
        sentences = [[each.strip() for each in sentencex.segment("en", t)] for t in self.texts]
        return embeddings.embedder().embed(self.texts), sentences

    def make(self, count: int) -> tuple[list[str], embeddings.Vectors]:
        real, sentences = self.seeds
        neighbours = np.argsort(-real @ real.T, axis=1)[:, :NEIGHBOURS]
        first = self.random.integers(len(real), size=(count, 1))
        others = neighbours[first, self.random.integers(neighbours.shape[1], size=(count, 2))]
        parents = np.hstack([first, others])
        weights = self.random.dirichlet([2, 1, 1], count)
        noise = embeddings.unit_rows(
            self.random.standard_normal((count, real.shape[1]), np.float32)
        )
        blends = embeddings.unit_rows((real[parents] * weights[..., None]).sum(axis=1))
        texts = []
        for trio, starts in zip(parents, self.random.random((count, 3)), strict=True):
            picked = []
            for parent, start in zip(trio, starts, strict=True):
                at = int(start * (len(sentences[parent]) - 1))
                picked += sentences[parent][at : at + 2]
            texts.append(" ".join(picked))
        return texts, embeddings.unit_rows(blends + NOISE * noise)


def _collection(tenant: Tenant, size: int, factory: _Factory) -> Collection:
    collection = open_collection(tenant, f"passages-{size}")
    if collection.passage_count != size:
        remove_collection(collection)
        collection = open_collection(tenant, f"passages-{size}")
    vector_set, _ = collection.vector_sets.get_or_create(
        tenant=tenant, model=embeddings.DEFAULT, dimensions=384, is_live=True
    )
    for start in range(collection.passage_count, size, BATCH):
        say(f"Loading {start:,} of {size:,}")
        texts, blends = factory.make(min(BATCH, size - start))
        with transaction.atomic(), connection.cursor() as cursor:
            passages = _save(collection, start, texts)
            with cursor.copy(COPY) as copy:
                copy.set_types(["int8", "int8", "int4", "bytea"])
                for passage, blend in zip(passages, blends, strict=True):
                    vector = HalfVector(blend).to_binary()
                    copy.write_row([tenant.pk, vector_set.pk, passage.pk, vector])
    say(f"Indexing {size:,} vectors")
    vectors.ensure_index(vector_set)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE knowledge_document, knowledge_passage, knowledge_posting")
    collection.refresh_from_db()
    return collection


def _save(collection: Collection, start: int, texts: list[str]) -> list[Passage]:
    owner = {"tenant_id": collection.tenant_id, "collection": collection}
    documents = Document.objects.bulk_create(
        Document(**owner, name=f"entry-{start + at}", key=f"entry-{start + at}")
        for at in range(0, len(texts), PASSAGES_PER_DOCUMENT)
    )
    passages = Passage.objects.bulk_create(
        Passage(**owner, document=documents[at // PASSAGES_PER_DOCUMENT], position=at, text=text)
        for at, text in enumerate(texts)
    )
    postings.update(collection, added={each.pk: each.indexed_text for each in passages}, removed={})
    return passages
