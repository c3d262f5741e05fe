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


# Of the claims given each verdict, the share that should have had another.
WRONG = {Verdict.SUPPORTED: 0.18, Verdict.CONTRADICTED: 0.29, Verdict.NOT_ADDRESSED: 0.34}
WRONG_OVERALL = 0.28

SUMMARY = (
    "Verdicts can be wrong, so read the quotation. On the 809 scientific claims that they were "
    f"tuned on, the local models were wrong {WRONG_OVERALL:.0%} of the time: "
    f"{WRONG[Verdict.SUPPORTED]:.0%} of “supported” verdicts, {WRONG[Verdict.CONTRADICTED]:.0%} of "
    f"“contradicted” and {WRONG[Verdict.NOT_ADDRESSED]:.0%} of “not addressed”. They did worse on "
    "new claims. The rate on real philosophy papers, or with a chat model, has not been measured."
)
