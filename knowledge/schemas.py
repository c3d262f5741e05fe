"""A search result as `ori search --json` and the API both give it."""

from typing import Self

from ninja import Schema

from knowledge.retrieval.search import Hit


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
