"""Claims whose verdicts are known: SciFact's, and some made by rule from a textbook's glossary."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from knowledge.answering.sentences import sentences
from referee.verdicts import Verdict

Row = dict[str, Any]

OPENS_A_NOUN_PHRASE = re.compile(r"(?:an?|the|any|one) ", re.I)
OFF_TOPIC = 60


class Case(NamedTuple):
    kind: str
    claim: str
    right: tuple[Verdict, ...]
    # Cases about one source are near copies, so they are fitted on or held out together.
    source: str


def scifact_cases(claims: Sequence[Row]) -> Iterator[Case]:
    for row in claims:
        source = min(row["documents"], default=row["text"])
        yield Case(row["expect"], row["text"], (Verdict(row["expect"]),), source)


def glossary_cases(glossary: Sequence[Row], documents: set[str]) -> Iterator[Case]:
    """A true claim for each entry, and a false one: by turns negated, or another term's meaning."""
    entries = [
        (row["term"], meaning, row["document"])
        for row in glossary
        if row["document"] in documents
        and OPENS_A_NOUN_PHRASE.match(meaning := sentences(row["definition"])[0].text)
    ]
    random = Random(0)
    for index, (term, meaning, document) in enumerate(entries):
        yield Case("true", _claim(term, "is", meaning), (Verdict.SUPPORTED,), document)
        others = [
            each[1] for each in entries if each[2] != document and each[0].lower() != term.lower()
        ]
        if index % 2 or not others:
            claim = _claim(term, "is not", meaning)
            yield Case("negated", claim, (Verdict.CONTRADICTED,), document)
        else:
            claim = _claim(term, "is", random.choice(others))
            yield Case("mismatched", claim, (Verdict.CONTRADICTED, Verdict.NOT_ADDRESSED), document)


def off_topic_cases(claims: Sequence[Row]) -> Iterator[Case]:
    for row in Random(0).sample(claims, min(OFF_TOPIC, len(claims))):
        yield Case("off topic", row["text"], (Verdict.NOT_ADDRESSED,), row["text"])


def _claim(term: str, verb: str, meaning: str) -> str:
    return f"{term[0].upper()}{term[1:]} {verb} {meaning[0].lower()}{meaning[1:].rstrip('.')}."
