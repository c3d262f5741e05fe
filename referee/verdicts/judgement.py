"""A verdict on one claim, and the quotations that it rests on."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, Self

from knowledge.models import Passage

Stance = Literal["supports", "contradicts", "reports", "objects"]


class Verdict(StrEnum):
    SUPPORTED = "supported"
    CONTRADICTED = "contradicted"
    NOT_ADDRESSED = "not_addressed"


@dataclass(frozen=True)
class Evidence:
    quote: str
    stance: Stance
    # Its id or file name.
    document: str
    title: str
    section: str
    url: str
    passage_id: int

    @classmethod
    def of(cls, passage: Passage, quote: str, stance: Stance) -> Self:
        if not quote.strip() or quote not in passage.text:
            raise ValueError(f"Passage {passage.pk} does not hold the quotation.")
        document = passage.document
        return cls(
            quote, stance, document.key, document.title, passage.section, passage.url, passage.pk
        )


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    # Sources take both sides. The verdict is the stronger side's, and the evidence shows both.
    contested: bool
    # The estimated chance that the verdict is right.
    confidence: float
    evidence: tuple[Evidence, ...]
