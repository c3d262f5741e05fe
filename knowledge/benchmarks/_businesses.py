"""Made-up businesses: a folder each, with its documents and its callers' questions."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from knowledge.benchmarks._scratch import embed, existing, rows, say
from knowledge.ingestion.sources import add_source, open_collection, remove_collection
from knowledge.ingestion.sync import sync
from knowledge.models import Collection
from knowledge.reading.money import AMOUNT
from tenants.models import Tenant

BUSINESSES = Path(__file__).parent / "businesses"
QUESTIONS = "questions.jsonl"


@dataclass(frozen=True)
class Case:
    question: str
    kind: str
    answerable: bool
    # Any one of these is in a right answer.
    expect: list[str]
    allowed_prices: list[str]

    def is_met_by(self, answer: str) -> bool:
        written = _level(answer)
        patterns = (rf"(?<![\d,.]){re.escape(_level(each))}(?![,.]?\d)" for each in self.expect)
        return any(re.search(pattern, written) for pattern in patterns)

    def stray_prices(self, answer: str) -> set[float]:
        return amounts(answer) - amounts(" ".join(self.allowed_prices))


def amounts(text: str) -> set[float]:
    return {float(re.sub(r"[^\d.]", "", each).strip(".")) for each in AMOUNT.findall(text)}


def _level(text: str) -> str:
    return re.sub(r"\.00\b", "", " ".join(text.casefold().replace("’", "'").split())).rstrip(".")


def folders(data: Path) -> list[Path]:
    return sorted(each.parent for each in existing(data).glob(f"*/{QUESTIONS}"))


def cases(folder: Path) -> list[Case]:
    return [Case(**row) for row in rows(folder / QUESTIONS)]


@contextmanager
def stocked(tenant: Tenant, folder: Path) -> Iterator[Collection]:
    say(f"Reading {folder}")
    collection = open_collection(tenant, folder.name)
    Collection.objects.filter(pk=collection.pk).update(for_customers=True)
    try:
        for path in sorted(folder.iterdir()):
            if path.name != QUESTIONS:
                sync(add_source(collection, str(path)))
        collection.refresh_from_db()
        yield embed(collection)
    finally:
        remove_collection(collection)
