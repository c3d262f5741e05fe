"""Retrieval quality: SciFact, a growing corpus, section chunks, and search by words only."""

import argparse
import math
import textwrap
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

from knowledge.benchmarks._scratch import embed, existing, ingest, rows, scratch_tenant
from knowledge.ingestion.sources import add_source, open_collection
from knowledge.ingestion.store import remove_documents
from knowledge.ingestion.sync import sync
from knowledge.ingestion.texts import save_texts
from knowledge.models import Collection
from knowledge.reading.draft import Block, Draft, Paragraph
from knowledge.reading.formats import read
from knowledge.retrieval import postings, vectors
from knowledge.retrieval.postings import terms
from knowledge.retrieval.search import (
    CANDIDATES,
    Hit,
    Scored,
    best_hits,
    embed_queries,
    fuse,
    search,
    search_words,
)
from tenants.models import Tenant

NEEDS_DATABASE = True

Lines = Iterator[dict[str, object]]
Row = dict[str, Any]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="a folder holding scifact/, qa/ and philosophy/")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=list(PARTS))


def run(options: argparse.Namespace) -> Lines:
    with scratch_tenant("retrieval", keep=False) as tenant:
        for part in options.only:
            yield from PARTS[part](tenant, options.data)


def _by_bm25(collection: Collection, query: str) -> list[Hit]:
    return best_hits(fuse(postings.match(collection, terms(query)), None), 10, 3)


def _by_vectors(collection: Collection, query: str) -> list[Hit]:
    embedded = embed_queries(collection, [query])
    assert embedded is not None
    near = vectors.nearest(embedded[0], embedded[1][0], CANDIDATES)
    return best_hits([Scored(pk, cosine, 0, cosine) for pk, cosine in near.items()], 10, 3)


RANKERS: dict[str, Callable[[Collection, str], list[Hit]]] = {
    "fused": search,
    "bm25": _by_bm25,
    "vectors": _by_vectors,
}


def _documents(hits: list[Hit]) -> list[str]:
    return list(dict.fromkeys(hit.passage.document.key for hit in hits))


def ndcg(ranking: list[str], relevant: set[str]) -> float:
    gains = [1 / math.log2(rank + 2) for rank in range(10)]
    gained = sum(gain for gain, key in zip(gains, ranking, strict=False) if key in relevant)
    return gained / sum(gains[: len(relevant)])


def recall(ranking: list[str], relevant: set[str]) -> float:
    return len(relevant.intersection(ranking)) / len(relevant)


def _compare(
    collection: Collection, claims: list[Row], measure: Callable[[list[str], set[str]], float]
) -> dict[str, float]:
    def mean(rank: Callable[[Collection, str], list[Hit]]) -> float:
        return fmean(
            measure(_documents(rank(collection, claim["text"])), set(claim["documents"]))
            for claim in claims
        )

    return {name: round(mean(rank), 3) for name, rank in RANKERS.items()}


def _scifact(tenant: Tenant, data: Path) -> Lines:
    claims = [claim for claim in rows(data / "scifact/claims.jsonl") if claim["documents"]]
    started = time.monotonic()
    collection = ingest(tenant, "scifact", data / "scifact/corpus.jsonl")
    seconds = round(time.monotonic() - started)
    yield {"measure": "scifact ingest", "passages": collection.passage_count, "seconds": seconds}
    yield {
        "measure": "scifact nDCG@10",
        "claims": len(claims),
        **_compare(collection, claims, ndcg),
    }

    # Growth is measured backwards, by removing abstracts that none of a fixed set of claims cite.
    random = Random(0)
    keys = sorted(collection.documents.values_list("key", flat=True))
    smallest = len(keys) // 20
    cited: set[str] = set()
    asked = []
    for claim in random.sample(claims, len(claims)):
        if len(cited.union(claim["documents"])) <= smallest:
            cited.update(claim["documents"])
            asked.append(claim)
    others = [key for key in random.sample(keys, len(keys)) if key not in cited]
    for size in (len(keys), 5 * smallest, smallest):
        surplus = others[size - len(cited) :]
        remove_documents(collection, collection.documents.filter(key__in=surplus))
        yield {
            "measure": "recall@10 by size",
            "documents": collection.documents.count(),
            "claims": len(asked),
            **_compare(collection, asked, recall),
        }


def _chunks(tenant: Tenant, data: Path) -> Lines:
    """A definition is the query. A hit is a passage of the right file that uses the term."""
    glossary = rows(data / "philosophy_glossary.jsonl")
    sections = ingest(tenant, "sections", data / "philosophy")
    width = round(fmean(map(len, sections.passages.values_list("text", flat=True))))
    windows = open_collection(tenant, "windows")
    for file in sorted((data / "philosophy").glob("*.md")):
        for draft in read(file.name, file.read_bytes()):
            if isinstance(draft, Draft):
                text = " ".join(block.text for block in draft.blocks)
                cut: list[Block] = [Paragraph(t, is_fact=True) for t in textwrap.wrap(text, width)]
                save_texts(windows, [Draft(draft.name, draft.title, cut)])

    for collection in (sections, embed(windows)):
        ranks = []
        for entry in glossary:
            is_right = [
                hit.passage.document.key == entry["document"]
                and set(terms(entry["term"])) <= set(terms(hit.passage.text))
                for hit in search(collection, entry["definition"])
            ]
            ranks.append(is_right.index(True) + 1 if any(is_right) else math.inf)
        yield {
            "measure": f"chunks: {collection.slug}",
            "passages": collection.passage_count,
            "hit@1": round(fmean(rank == 1 for rank in ranks), 3),
            "hit@5": round(fmean(rank <= 5 for rank in ranks), 3),
            "mrr@10": round(fmean(1 / rank for rank in ranks), 3),
        }


def _lexical(tenant: Tenant, data: Path) -> Lines:
    collection = open_collection(tenant, "qa")
    sync(add_source(collection, str(existing(data / "qa/corpus.jsonl"))))
    found = fmean(
        question["document"] in _documents(search_words(collection, question["text"]))
        for question in rows(data / "qa/answerable.jsonl")
    )
    off_topic = rows(data / "qa/off_topic.jsonl")
    silent = fmean(not search_words(collection, question["text"]) for question in off_topic)
    yield {
        "measure": "words only",
        "answerable_recall@10": round(found, 3),
        "off_topic_empty": round(silent, 3),
    }


PARTS = {"scifact": _scifact, "chunks": _chunks, "lexical": _lexical}
