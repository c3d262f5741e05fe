"""Answers with no chat model: right words, refusals, composite questions and the judge."""

import argparse
import hashlib
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean, median
from typing import Any

from django.core.management import CommandError
from sklearn.linear_model import LogisticRegression

from knowledge.answering import calibration
from knowledge.answering.ask import answer
from knowledge.answering.evidence import CANDIDATES, Evidence, Finding, find, rank
from knowledge.answering.grounding import is_supported
from knowledge.answering.quoting import quote_evidence
from knowledge.answering.results import Answer
from knowledge.benchmarks._scratch import ingest, rows, say, scratch_tenant
from knowledge.models import Collection
from tenants.models import Tenant

NEEDS_DATABASE = True

Lines = Iterator[dict[str, object]]
Row = dict[str, Any]

KINDS = ("answerable", "near_miss", "off_topic")
LONGEST = 400
COMPOSITE_SIZES = (2, 4, 18)
PARTS_OF_EACH_SIZE = 72


class Data:
    """Questions fall into two halves by their hash: one sets thresholds, the other is reported."""

    def __init__(self, folder: Path, tenant: Tenant, sample: int | None) -> None:
        self.folder, self.sample = folder, sample
        self.collections: Callable[[str], list[Collection]] = cache(
            lambda path: [ingest(tenant, path, folder / path)]
        )

    def rows(self, path: str, *, held_out: bool | None = None) -> list[Row]:
        found = sorted(rows(self.folder / path), key=_digest)
        if held_out is not None:
            found = [row for row in found if _digest(row)[-1] % 2 == held_out]
        say(f"Asking from {path}")
        return found[: self.sample]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="a folder holding qa/, philosophy/ and scifact/")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=list(PARTS))
    parser.add_argument("--sample", type=int, help="at most this many questions of each kind")


def run(options: argparse.Namespace) -> Lines:
    if options.sample is not None and options.sample < max(COMPOSITE_SIZES):
        raise CommandError(f"--sample must be at least {max(COMPOSITE_SIZES)}.")
    with scratch_tenant("answers", keep=False) as tenant:
        data = Data(options.data, tenant, options.sample)
        for part in options.only:
            for line in PARTS[part](data):
                yield {"benchmark": part, **line}


def refusals(data: Data) -> Lines:
    collections, predictions = data.collections("qa/corpus.jsonl"), []
    for kind in KINDS:
        questions, answers, seconds = data.rows(f"qa/{kind}.jsonl", held_out=True), [], []
        for row in questions:
            started = time.thread_time()
            answers.append(answer(collections, row["text"]))
            seconds.append(time.thread_time() - started)
        line = {
            "kind": kind,
            "questions": len(answers),
            "refused": _share(a.refused for a in answers),
        }
        if kind == "answerable":
            line["right_words"] = _share(map(_is_right, answers, questions))
        yield {**line, "median_cpu_ms": round(1000 * median(seconds))}
        predictions += [(each.confidence, kind == "answerable") for each in answers]
    for fifth in range(5):
        if band := [each for each in predictions if min(int(each[0] * 5), 4) == fifth]:
            said, truths = zip(*band, strict=True)
            yield {"confidence": _share(said), "questions": len(band), "answerable": _share(truths)}


def composites(data: Data) -> Lines:
    """Unsplit, one search for the whole message gets as many quotes as the message has parts."""
    collections = data.collections("qa/corpus.jsonl")
    questions = data.rows("qa/answerable.jsonl", held_out=True)[:PARTS_OF_EACH_SIZE]
    for size in COMPOSITE_SIZES:
        split, whole = [], []
        for number, start in enumerate(range(0, len(questions) - size + 1, size)):
            parts = questions[start : start + size]
            message = _join([row["text"] for row in parts], in_one_sentence=number % 2 == 1)
            best = rank(collections, message, limit=max(size, CANDIDATES))[:size]
            quoted = " ".join(quote_evidence(message, each) for each in best)
            answered = " ".join(each.text for each in answer(collections, message).statements)
            split += [_holds(answered, row) for row in parts]
            whole += [_holds(quoted, row) for row in parts]
        yield {"parts": size, "asked": len(split), "split": _share(split), "unsplit": _share(whole)}


def definitions(data: Data) -> Lines:
    """Questions of another kind, on text that played no part in setting any threshold."""
    collections, entries = data.collections("philosophy"), data.rows("philosophy_glossary.jsonl")
    answers = [answer(collections, f"What is {entry['term']}?") for entry in entries]
    cited = [[each.passage.document.key for each in one.citations] for one in answers]
    yield {
        "questions": len(entries),
        "refused": _share(each.refused for each in answers),
        "cites_its_file": _share(e["document"] in c for e, c in zip(entries, cited, strict=True)),
    }


def judge(data: Data) -> Lines:
    """SciFact's claims, each taken for a sentence that cites its abstract."""
    texts = {str(row["id"]): row["text"] for row in rows(data.folder / "scifact/corpus.jsonl")}
    kept: dict[str, list[bool]] = {}
    for claim in data.rows("scifact/claims.jsonl"):
        sources = [texts[str(key)] for key in claim["documents"]]
        kept.setdefault(claim["expect"], []).append(is_supported(claim["text"], sources))
    for verdict, each in sorted(kept.items()):
        yield {"verdict": verdict, "claims": len(each), "kept": _share(each)}


def fit(data: Data) -> Lines:
    """Weights for calibration.py, from the half that is not reported on."""
    collections = data.collections("qa/corpus.jsonl")
    best: list[tuple[str, Finding, Evidence]] = []
    for kind in KINDS:
        for row in data.rows(f"qa/{kind}.jsonl", held_out=False):
            finding = find(collections, row["text"])
            best += [(kind, finding, each) for each in finding.retrieved[:1]]
    on_topic = [(kind, each) for kind, finding, each in best if finding.is_on_topic]
    yield {
        "by_relevance": _weights([(kind, [each.relevance]) for kind, each in on_topic]),
        "by_relevance_and_margin": _weights(
            [(kind, [each.relevance, each.span.margin]) for kind, each in on_topic if each.span]
        ),
        "in_use": [calibration.BY_RELEVANCE, calibration.BY_RELEVANCE_AND_MARGIN],
    }


def _weights(cases: Sequence[tuple[str, list[float]]]) -> list[float]:
    kinds, scores = zip(*cases, strict=True)
    model = LogisticRegression().fit(scores, [kind == "answerable" for kind in kinds])
    return [round(float(weight), 3) for weight in [*model.intercept_, *model.coef_[0]]]


def _join(questions: list[str], *, in_one_sentence: bool) -> str:
    bare = [each.strip(" ?") for each in questions]
    if not in_one_sentence:
        return "? ".join(bare) + "?"
    return ", and ".join([bare[0], *(each[0].lower() + each[1:] for each in bare[1:])]) + "?"


def _is_right(given: Answer, row: Row) -> bool:
    return not given.refused and len(given.text) <= LONGEST and _holds(given.text, row)


def _holds(text: str, row: Row) -> bool:
    return any(each.casefold() in text.casefold() for each in row["answers"])


def _share(values: Iterable[float]) -> float:
    return round(fmean(values), 3)


def _digest(row: Row) -> bytes:
    return hashlib.sha256((row.get("text") or row["term"]).encode()).digest()


PARTS: dict[str, Callable[[Data], Lines]] = {
    part.__name__: part for part in [refusals, composites, definitions, judge, fit]
}
