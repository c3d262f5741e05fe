"""Precision and recall of arguments and objections, on the philosophy textbook.

The labels beside this file are model-labelled. They are character offsets into OpenStax's
Introduction to Philosophy (CC BY 4.0), with theses in Ori's own words. In the parts named
"sections", every objection in a section is labelled, and a rule makes its thesis from its target.
"""

import hashlib
import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from sklearn.linear_model import LogisticRegression

from knowledge.answering.scholar.objections import Candidate, sources_on, worth_reading
from knowledge.answering.sentences import LINE
from knowledge.benchmarks._scratch import existing, ingest, scratch_tenant
from knowledge.models import Collection
from referee.arguments import find_objections, reconstruct
from referee.arguments.recorded import candidates, target_of
from referee.claims import Claim, split_claims

NEEDS_DATABASE = True
LABELS = Path(__file__).with_suffix(".json")
# Nothing was fitted to the last two. Arguments are labelled in the first and the third.
PARTS = ["tuning", "tuning_sections", "held_out", "held_out_sections"]

Span = tuple[int, int]
Result = dict[str, object]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder that holds philosophy/")
    parser.add_argument("--part", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--fit", action="store_true", help="also fit the objections' weights")
    parser.add_argument("--keep", action="store_true", help="keep the collection for next time")


def run(options: Namespace) -> Iterator[Result]:
    labels = json.loads(LABELS.read_text())
    folder = existing(options.data / "philosophy")
    texts = {name: _read(folder / name, digest) for name, digest in labels["files"].items()}
    for part in options.part:
        if passages := labels[part].get("passages"):
            yield {"task": "arguments", "part": part} | score_arguments(passages, texts)
    with scratch_tenant("arguments", keep=options.keep) as tenant:
        collection = ingest(tenant, "textbook", folder)
        for part in options.part:
            scores = score_objections(labels[part]["theses"], texts, collection)
            yield {"task": "objections", "part": part} | scores
        if options.fit:
            theses = [each for part in PARTS[:2] for each in labels[part]["theses"]]
            yield fit_objections(theses, texts, collection)


def _read(path: Path, digest: str) -> str:
    text = existing(path).read_text(encoding="utf-8")
    if not hashlib.sha256(text.encode()).hexdigest().startswith(digest):
        raise CommandError(f"{path} is not the text that was labelled, so the offsets do not fit.")
    return text


def score_arguments(passages: list[dict[str, Any]], texts: dict[str, str]) -> Result:
    """An argument is right if it has a labelled one's conclusion and one of its premises."""
    labelled = found = right = recalled = 0
    premises_labelled = premises_found = premises_right = premises_recalled = 0
    plain = plain_flagged = 0
    for passage in passages:
        text, wanted = texts[passage["file"]], passage["arguments"]
        claims = split_claims(text)
        spans = [(claim.start, claim.end) for claim in claims]
        arguments = reconstruct(text, claims)
        matched = set()
        for argument in arguments:
            premises = [spans[index] for index in argument.premises]
            for number, label in enumerate(wanted):
                hits = [each for each in premises if _touches(each, label["premises"])]
                if hits and _touches(spans[argument.conclusion], [label["conclusion"]]):
                    right += 1
                    matched.add(number)
                    premises_found += len(premises)
                    premises_right += len(hits)
                    premises_labelled += len(label["premises"])
                    premises_recalled += sum(_touches(x, premises) for x in label["premises"])
                    break
        labelled += len(wanted)
        found += len(arguments)
        recalled += len(matched)
        argued = [span for label in wanted for span in [label["conclusion"], *label["premises"]]]
        for paragraph in _paragraphs(text):
            if not _touches(paragraph, argued):
                plain += 1
                plain_flagged += _touches(paragraph, [spans[x.conclusion] for x in arguments])
    return _scores(labelled, found, right, recalled) | {
        "premise_precision": _share(premises_right, premises_found),
        "premise_recall": _share(premises_recalled, premises_labelled),
        "paragraphs_with_no_argument": plain,
        "of_those_given_one": plain_flagged,
    }


def score_objections(
    theses: list[dict[str, Any]], texts: dict[str, str], collection: Collection
) -> Result:
    """A quotation is right if it overlaps an objection labelled for that thesis."""
    labelled = found = right = recalled = unopposed = unopposed_flagged = 0
    for each in theses:
        thesis, wanted = Claim(each["thesis"], 0, len(each["thesis"])), each["objections"]
        objections = find_objections(thesis, thesis.text, [thesis], [collection])
        matches = [
            {
                number
                for number, label in enumerate(wanted)
                if label["file"] == objection.evidence.document
                and _touches(
                    _place(objection.evidence.quote, texts[label["file"]]), [label["span"]]
                )
            }
            for objection in objections
        ]
        labelled += len(wanted)
        found += len(matches)
        right += sum(map(bool, matches))
        recalled += len(set().union(*matches))
        unopposed += not wanted
        unopposed_flagged += bool(objections) and not wanted
    return _scores(labelled, found, right, recalled) | {
        "theses": len(theses),
        "theses_with_no_objection": unopposed,
        "of_those_given_one": unopposed_flagged,
    }


def fit_objections(
    theses: list[dict[str, Any]], texts: dict[str, str], collection: Collection
) -> Result:
    """The second weights rest on the first, so fit again after changing those."""
    by_signs, by_readings = [], []
    for each in theses:
        target = target_of(each["thesis"], [collection])
        found = list(candidates(sources_on([collection], target.view), target, [collection]))

        def is_labelled(one: Candidate, wanted: list[dict[str, Any]] = each["objections"]) -> bool:
            file = one.source.passage.document.key
            spans = [label["span"] for label in wanted if label["file"] == file]
            return bool(spans) and _touches(_place(one.text, texts[file]), spans)

        by_signs += [(x.signs, is_labelled(x)) for x in found]
        by_readings += [((x.promise, *x.readings), is_labelled(x)) for x in worth_reading(found)]
    return {"task": "fit", "by_signs": _weights(by_signs), "by_readings": _weights(by_readings)}


def _weights(cases: list[tuple[tuple[float, ...], bool]]) -> list[float]:
    model = LogisticRegression(max_iter=1000).fit(*zip(*cases, strict=True))
    return [round(float(each), 2) for each in [*model.intercept_, *model.coef_[0]]]


def _place(quote: str, text: str) -> Span:
    start = text.find(quote)
    return (start, start + len(quote)) if start >= 0 else (0, 0)


def _paragraphs(text: str) -> Iterator[Span]:
    return (line.span() for line in LINE.finditer(text) if not line[0].startswith("#"))


def _touches(span: Span, others: list[Span]) -> bool:
    return any(span[0] < end and start < span[1] for start, end in others)


def _scores(labelled: int, found: int, right: int, recalled: int) -> Result:
    return {
        "labelled": labelled,
        "found": found,
        "precision": _share(right, found),
        "recall": _share(recalled, labelled),
    }


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 2) if whole else None
