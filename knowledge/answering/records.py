"""An answer as plain data, to print, send or keep after its passages have changed."""

from typing import Self

from pydantic import BaseModel

from knowledge.answering.agent import Step
from knowledge.answering.followups import Exchange
from knowledge.answering.results import Answer, Citation, Statement
from knowledge.models import Passage


class Excerpt(BaseModel):
    passage_id: int
    document_id: int
    document: str
    title: str
    section: str
    page: int | None
    url: str
    text: str

    @classmethod
    def of(cls, passage: Passage, **more: object) -> Self:
        document = passage.document
        own = {name: getattr(passage, name) for name in ["section", "page", "url", "text"]}
        about = {"document_id": document.pk, "document": document.key, "title": document.title}
        return cls.model_validate({"passage_id": passage.pk, **about, **own, **more})

    @property
    def place(self) -> str:
        parts = [self.title or self.document, self.section, self.page and f"page {self.page}"]
        return " · ".join(str(part) for part in parts if part)


class Source(Excerpt):
    number: int
    question: str

    @classmethod
    def cited(cls, citation: Citation) -> Self:
        return cls.of(citation.passage, number=citation.number, question=citation.question)


class Retrieved(Excerpt):
    question: str
    relevance: float


class Line(BaseModel):
    text: str
    numbers: list[int]
    is_quote: bool
    question: str

    @classmethod
    def of(cls, statement: Statement) -> Self:
        numbers = [citation.number for citation in statement.citations]
        return cls(
            text=statement.text,
            numbers=numbers,
            is_quote=statement.is_quote,
            question=statement.question,
        )


class Move(BaseModel):
    tool: str
    passage: int
    text: str
    found: list[Excerpt]
    note: str

    @classmethod
    def of(cls, step: Step) -> Self:
        found = [Excerpt.of(passage) for passage in step.found]
        return cls(**step.choice.model_dump(mode="json"), found=found, note=step.note)


class Dropped(BaseModel):
    text: str
    reason: str


class Reply(BaseModel):
    question: str
    refused: bool
    confidence: float
    answer: str
    citations: list[Source]
    statements: list[Line]
    sub_questions: list[str]
    unanswered: list[str]
    note: str
    trace: list[Move]
    dropped: list[Dropped]

    @classmethod
    def of(cls, answer: Answer) -> Self:
        return cls(
            question=answer.question,
            refused=answer.refused,
            confidence=round(answer.confidence, 3),
            answer=answer.text,
            citations=[Source.cited(each) for each in answer.citations],
            statements=[Line.of(each) for each in answer.statements],
            sub_questions=[finding.question for finding in answer.findings],
            unanswered=answer.unanswered,
            note=answer.note,
            trace=[Move.of(step) for step in answer.steps],
            dropped=[Dropped(text=each.text, reason=each.dropped_for) for each in answer.dropped],
        )

    @property
    def exchange(self) -> Exchange:
        said = " ".join(each.text for each in self.statements)
        return Exchange(self.question, said, [each.passage_id for each in self.citations])


def retrieved_for(answer: Answer) -> list[Retrieved]:
    """Every passage that was weighed, cited or not."""
    return [
        Retrieved.of(each.passage, question=finding.question, relevance=round(each.relevance, 2))
        for finding in answer.findings
        for each in finding.retrieved
    ]
