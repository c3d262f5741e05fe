from datetime import datetime
from typing import Literal, Self
from uuid import UUID

from ninja import Field, Schema

from referee.drafts.draft import MAX_CHARACTERS
from referee.models import Claim, Paper, Upload
from referee.papers.submissions import MAX_REASON
from referee.report.changes import Changes
from referee.report.contents import Report
from referee.verdicts import judgement
from tenants.api.inputs import Body, Text


class Against(Body):
    collection: Text = Field("", max_length=100, description="A collection's slug.")
    own_sources: bool = Field(False, description="Whether to use this key's own sources too.")
    revises: UUID | None = Field(None, description="The paper that this is a revision of.")


class PaperIn(Against):
    text: Text = Field(max_length=MAX_CHARACTERS)


class DisputeIn(Body):
    should_be: Claim.Verdict
    reason: Text = Field("", max_length=MAX_REASON)


class Receipt(Schema):
    """It holds none of the paper's words, since a write's answer is kept for replays."""

    id: UUID
    version: int
    stage: Paper.Stage


class PaperOut(Receipt):
    title: str
    created_at: datetime
    problem: str


class QuotationOut(Schema):
    quote: str
    stance: Literal["supports", "contradicts", "reports", "objects"]
    document: str
    title: str
    section: str
    url: str


class ClaimOut(Schema):
    number: int
    text: str
    start: int = Field(description="An offset into the paper's text, in code points.")
    end: int
    section: str
    attributed_to: str = Field(description="Empty when the author asserts it.")
    verdict: Claim.Verdict | Literal[""] = Field(description="Empty until it has been judged.")
    contested: bool
    confidence: float | None
    evidence: list[QuotationOut]
    is_thesis: bool
    disputed_as: Claim.Verdict | Literal[""]
    dispute_reason: str


class ArgumentOut(Schema):
    premises: list[int] = Field(description="Claims, by number.")
    conclusion: int


class ObjectionOut(Schema):
    thesis: int
    evidence: QuotationOut
    answered: bool
    answer: str = Field(description="The reply or, with none, where the paper raises it.")


class ChangesOut(Schema):
    changed: list[int]
    added: list[int]
    removed: list[int] = Field(description="By their numbers in the version before.")

    @classmethod
    def of(cls, changes: Changes) -> Self:
        return cls(
            changed=[each.after.number for each in changes.changed],
            added=[each.number for each in changes.added],
            removed=[each.number for each in changes.removed],
        )


class ReportOut(PaperOut):
    text: str
    claims: list[ClaimOut]
    arguments: list[ArgumentOut]
    objections: list[ObjectionOut]
    changes: ChangesOut | None
    accuracy: str = Field(description="How often verdicts are wrong.")

    @classmethod
    def of(cls, paper: Paper) -> Self:
        report = Report(paper)
        changes = Changes.of(report)
        return cls.model_validate(
            PaperOut.from_orm(paper).model_dump()
            | {
                "text": paper.text,
                "claims": report.claims,
                "arguments": list(paper.arguments.all()),
                "objections": report.objections,
                "changes": changes and ChangesOut.of(changes),
                "accuracy": judgement.SUMMARY,
            }
        )


class UploadReceipt(Schema):
    id: int
    status: Upload.Status


class UploadOut(UploadReceipt):
    name: str
    note: str
