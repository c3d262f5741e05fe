from pydantic import BaseModel

from referee.models import Quotation


class Line(BaseModel):
    """Something that the report says, with any of the claim and the quotation behind it."""

    text: str = ""
    claim: int | None = None
    # The author's words, which may be false.
    wording: str = ""
    quotation: Quotation | None = None


class Reply(BaseModel):
    # As it was understood, which for a follow-up is not as it was typed.
    question: str
    lines: list[Line]
    # A chat model's sentences, those that passed the checks.
    prose: list[str] = []

    @property
    def claims(self) -> list[int]:
        return list(dict.fromkeys(line.claim for line in self.lines if line.claim))

    @property
    def quotations(self) -> list[Quotation]:
        return [line.quotation for line in self.lines if line.quotation]
