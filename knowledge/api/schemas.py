"""The API's bodies. `ori search --json` prints the same results."""

from datetime import datetime
from typing import Annotated, Self

from ninja import Field, Schema
from pydantic import HttpUrl, StrictBool, UrlConstraints

from knowledge.answering.ask import MAX_QUESTION_CHARACTERS
from knowledge.ingestion.embedding import embedded_count
from knowledge.ingestion.store import Outcome
from knowledge.models import Collection, Document, Source
from knowledge.reading.formats import MAX_NAME
from knowledge.retrieval.search import Hit
from tenants.api.inputs import Body, Text
from tenants.api.outputs import Choice, Record


class Result(Schema):
    document: str
    title: str
    section: str
    page: int | None
    anchor: str
    url: str
    text: str
    score: float
    bm25: float
    cosine: float | None

    @classmethod
    def of(cls, hit: Hit) -> Self:
        passage = hit.passage
        return cls(
            document=passage.document.key,
            title=passage.document.title,
            section=passage.section or passage.document.title,
            page=passage.page,
            anchor=passage.anchor,
            url=passage.url,
            text=passage.text,
            score=round(hit.score, 4),
            bm25=round(hit.bm25, 3),
            cosine=None if hit.cosine is None else round(hit.cosine, 4),
        )


class Results(Schema):
    results: list[Result]

    @classmethod
    def of(cls, hits: list[Hit]) -> Self:
        return cls(results=[Result.of(hit) for hit in hits])


class SearchIn(Schema):
    q: str
    limit: int = Field(10, ge=1, le=100)


class SimilarIn(Schema):
    text: str
    limit: int = Field(10, strict=True, ge=1, le=100)


class QuestionIn(Body):
    question: Text = Field(min_length=1, max_length=MAX_QUESTION_CHARACTERS)
    quote_only: StrictBool = Field(False, description="Use no chat model, even if there is one.")


class CitationOut(Record):
    number: int
    document: str
    title: str
    section: str
    page: int | None
    url: str
    text: str


class AnswerOut(Record):
    refused: bool = Field(description="True when the documents do not answer it.")
    answer: str
    citations: list[CitationOut]
    unanswered: list[str]


class CollectionOut(Schema):
    slug: str
    name: str
    mode: Collection.Mode
    for_customers: bool
    passage_count: int


class CollectionStatus(CollectionOut):
    embedded_count: int
    embedding_problem: str

    @classmethod
    def of(cls, collection: Collection) -> Self:
        return cls(
            **CollectionOut.from_orm(collection).model_dump(),
            embedded_count=embedded_count(collection),
            embedding_problem=collection.embedding_problem,
        )


class SiteIn(Schema):
    url: Annotated[HttpUrl, UrlConstraints(max_length=MAX_NAME)]
    pattern: Text = Field("", max_length=200)
    resync_hours: int | None = Field(None, strict=True, ge=1, le=24 * 365)
    max_pages: int = Field(2000, strict=True, ge=1, le=100_000)


class SourceOut(Schema):
    id: int
    kind: Choice[Source.Kind]
    location: str
    status: Choice[Source.Status]
    done: int
    total: int
    summary: str
    problems: list[str]
    synced_at: datetime | None


class DocumentIn(Schema):
    title: str = ""
    text: str
    url: str = ""


class DocumentOut(Schema):
    id: str = Field(alias="key")
    title: str
    url: str
    note: str
    updated_at: datetime


class DocumentText(DocumentOut):
    passages: list[str]

    @staticmethod
    def resolve_passages(document: Document) -> list[str]:
        return list(document.passages.order_by("position").values_list("text", flat=True))


class Saved(Schema):
    id: str
    outcome: Outcome
