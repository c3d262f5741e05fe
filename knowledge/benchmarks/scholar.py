"""Comparisons, definitions and objections on the philosophy textbook, with no chat model.

A row has a `question`, its `kind`, and `sides`: each a `name` and the `files` that answer for it,
none if the textbook does not. The questions that ship with Ori are model-written and
model-labelled.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from knowledge.answering.ask import answer
from knowledge.answering.results import Answer
from knowledge.benchmarks._scratch import ingest, rows, scratch_tenant
from knowledge.models import Collection
from knowledge.retrieval.postings import terms

NEEDS_DATABASE = True
QUESTIONS = Path(__file__).with_suffix(".jsonl")
UNCOVERED = "comparison with a side that is not covered"

Row = dict[str, Any]
Lines = Iterator[dict[str, object]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder that holds philosophy/")
    parser.add_argument("--questions", type=Path, default=QUESTIONS, help="a file of your own")
    parser.add_argument("--misses", action="store_true", help="print each answer that misses")
    parser.add_argument("--keep", action="store_true", help="keep the collection for next time")


def run(options: argparse.Namespace) -> Lines:
    questions = rows(options.questions)
    with scratch_tenant("scholar", keep=options.keep) as tenant:
        collection = ingest(tenant, "textbook", options.data / "philosophy")
        yield from score(questions, collection, show_misses=options.misses)


def score(questions: list[Row], collection: Collection, *, show_misses: bool = False) -> Lines:
    results: dict[str, list[tuple[bool, bool, bool, int, float]]] = defaultdict(list)
    for row in questions:
        started = time.thread_time()
        given = answer([collection], row["question"])
        seconds, right = time.thread_time() - started, is_right(given, row)
        kind = row["kind"] if all(side["files"] for side in row["sides"]) else UNCOVERED
        results[kind].append((right, given.refused, bool(given.note), len(given.text), seconds))
        if show_misses and not right:
            yield {"question": row["question"], "answer": given.text, "sides": row["sides"]}
    for kind, each in results.items():
        rights, refusals, warnings, lengths, times = zip(*each, strict=True)
        yield {
            "kind": kind,
            "questions": len(each),
            "right": sum(rights),
            "refused": sum(refusals),
            "with_a_warning": sum(warnings),
            "median_characters": round(median(lengths)),
            "median_cpu_ms": round(1000 * median(times)),
        }


def is_right(given: Answer, row: Row) -> bool:
    """Each side is cited from one of its files, or named as not found if it has none."""
    is_comparison = row["kind"] == "comparison"
    missing = sum(not side["files"] for side in row["sides"])
    return len(given.unanswered) == missing and all(
        any(
            each.passage.document.key in side["files"]
            # Both sides are often in one file, where a passage on one must not count for both.
            and (not is_comparison or _names(each.passage.indexed_text, side, row))
            for each in given.citations
        )
        for side in row["sides"]
        if side["files"]
    )


def _names(text: str, side: Row, row: Row) -> bool:
    """By a word that the other side's name lacks. Five letters make "Stoic" of "Stoicism"."""

    def openings(words: str) -> set[str]:
        return {term[:5] for term in terms(words)}

    others = " ".join(each["name"] for each in row["sides"] if each is not side)
    own = openings(side["name"])
    return bool((own - openings(others) or own) & openings(text))
