"""Verdicts with retrieval and local models only: SciFact, and a philosophy textbook's glossary."""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from knowledge.benchmarks._scratch import existing, ingest, rows, say, scratch_tenant
from knowledge.models import Collection
from referee.benchmarks import _scores as scores
from referee.benchmarks._cases import Case, glossary_cases, off_topic_cases, scifact_cases
from referee.benchmarks._fitting import Studied, fit, held_out
from referee.verdicts import Verdict
from referee.verdicts.excerpts import find_passages
from referee.verdicts.judging import decide
from referee.verdicts.proposition import Proposition
from referee.verdicts.weighing import read

NEEDS_DATABASE = True

Lines = Iterator[dict[str, object]]

CORPORA = {"scifact": "scifact/corpus.jsonl", "philosophy": "philosophy"}
LABELS = {"scifact": "as published", "philosophy": "model-labelled, by rule from the glossary"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="a folder holding scifact/ and philosophy/")
    parser.add_argument("--only", choices=CORPORA, nargs="+", default=list(CORPORA))
    parser.add_argument("--sample", type=_count, help="judge only this many claims of each set")
    parser.add_argument("--keep", action="store_true", help="keep the index, for a quicker rerun")


def run(options: argparse.Namespace) -> Lines:
    sets: dict[str, Studied] = {}
    with scratch_tenant("verdicts", keep=options.keep) as tenant:
        for name in options.only:
            cases = _cases(name, options.data)
            cases = Random(0).sample(cases, min(options.sample or len(cases), len(cases)))
            collection = ingest(tenant, name, options.data / CORPORA[name])
            say(f"Judging {len(cases)} claims")
            started = time.process_time()
            sets[name] = _study(cases, collection)
            seconds = round((time.process_time() - started) / len(cases), 2)
            judged = [(case, decide(readings)) for case, readings in sets[name]]
            yield {**_report(name, "shipped", judged), "cpu_seconds_a_claim": seconds}

    everything = [each for studied in sets.values() for each in studied]
    unseen = held_out(everything)
    for name, studied in sets.items():
        yield _report(name, "held out", [(case, unseen[case]) for case, _ in studied])
    yield {"measure": "weights fitted afresh", **{str(k): v for k, v in fit(everything).items()}}


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _cases(name: str, data: Path) -> list[Case]:
    claims = rows(data / "scifact/claims.jsonl")
    if name == "scifact":
        return list(scifact_cases(claims))
    documents = {each.name for each in existing(data / CORPORA[name]).iterdir()}
    glossary = rows(data / "philosophy_glossary.jsonl")
    return [*glossary_cases(glossary, documents), *off_topic_cases(claims)]


def _study(cases: list[Case], collection: Collection) -> Studied:
    claims = [Proposition.of(case.claim) for case in cases]
    readings = [read(claim, find_passages(claim, [collection])) for claim in claims]
    return list(zip(cases, readings, strict=True))


def _report(name: str, weights: str, judged: scores.Judged) -> dict[str, object]:
    # A mismatched definition has two right verdicts, which F1 has no way to count.
    single = [each for each in judged if len(each[0].right) == 1]
    return {
        "measure": name,
        "weights": weights,
        "labels": LABELS[name],
        "claims": len(judged),
        "macro_f1": scores.macro_f1(single),
        "contradicted_called_supported": scores.false_called_supported(judged),
        "wrong": scores.wrong(judged),
        **{f"wrong_when_{verdict}": scores.wrong(judged, [verdict]) for verdict in Verdict},
        "calibration_error": scores.calibration_error(judged),
        "contested": sum(each.contested for _, each in judged),
        **{f"{kind} claims called": row for kind, row in scores.confusion(judged).items()},
    }
