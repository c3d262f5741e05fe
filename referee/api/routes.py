"""Papers and own sources that a key has sent. That key alone can see them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from ninja import File, Form, Query, Status, UploadedFile

from referee.api import schemas
from referee.drafts import MAX_BYTES, MAX_MB, Draft, UnusableDraft, pasted_draft, read_draft
from referee.models import Paper, Upload
from referee.papers import authors, bibliography, submissions
from referee.report.contents import Report
from referee.report.markdown import as_markdown
from tenants.api.errors import Refusal
from tenants.api.outputs import Page, Window
from tenants.api.routes import Area, KeyedRequest, Routes

router = Routes(Area.PAPERS)


@contextmanager
def _author(request: KeyedRequest) -> Iterator[authors.Author]:
    """Rows must be fetched inside it: a queryset that outlives it finds nothing."""
    author = authors.Author(request.auth.tenant, authors.key_name(request.auth.pk))
    with author.scope():
        try:
            yield author
        except (authors.Refusal, UnusableDraft) as problem:
            raise Refusal(422, str(problem)) from None


def _submit(author: authors.Author, draft: Draft, against: schemas.Against) -> Status[Paper]:
    slug, earlier = against.collection, against.revises
    paper = submissions.submit(
        author,
        draft,
        collection=get_object_or_404(author.collections, slug=slug) if slug else None,
        uses_own_sources=against.own_sources,
        revises=get_object_or_404(author.papers, pk=earlier) if earlier else None,
    )
    return Status(202, paper)


def _check_size(file: UploadedFile) -> None:
    if (file.size or 0) > MAX_BYTES:
        raise Refusal(413, f"The file is too large: the limit is {MAX_MB} MB.")


@router.post("/papers", response={202: schemas.Receipt})
def submit_paper(request: KeyedRequest, paper: schemas.PaperIn) -> Status[Paper]:
    """Check a paper's text in the background."""
    with _author(request) as author:
        return _submit(author, pasted_draft(paper.text), paper)


@router.post("/paper-files", response={202: schemas.Receipt})
def upload_paper(
    request: KeyedRequest, file: File[UploadedFile], against: Form[schemas.Against]
) -> Status[Paper]:
    """Check a PDF, Word, Markdown, LaTeX or text file in the background."""
    _check_size(file)
    with _author(request) as author:
        return _submit(author, read_draft(file.read(), file.name or ""), against)


@router.get("/papers", response=Page[schemas.PaperOut])
def list_papers(request: KeyedRequest, window: Query[Window]) -> dict[str, Any]:
    with _author(request) as author:
        return window.onto(author.papers.defer("text"))


@router.get("/papers/{uuid:paper_id}", response=schemas.ReportOut)
def get_paper(request: KeyedRequest, paper_id: UUID) -> schemas.ReportOut:
    """The report so far. It is whole when `stage` is `done`."""
    with _author(request) as author:
        return schemas.ReportOut.of(get_object_or_404(author.papers, pk=paper_id))


@router.get("/papers/{uuid:paper_id}/report.md", response={200: None})
def export_paper(request: KeyedRequest, paper_id: UUID) -> HttpResponse:
    with _author(request) as author:
        report = Report(get_object_or_404(author.papers, pk=paper_id))
        return HttpResponse(as_markdown(report), content_type="text/markdown; charset=utf-8")


@router.put("/papers/{uuid:paper_id}/claims/{int:number}/dispute", response={204: None})
def dispute_verdict(
    request: KeyedRequest, paper_id: UUID, number: int, dispute: schemas.DisputeIn
) -> Status[None]:
    with _author(request) as author:
        claims = get_object_or_404(author.papers, pk=paper_id).claims
        submissions.dispute(
            get_object_or_404(claims, number=number), dispute.should_be, dispute.reason
        )
    return Status(204, None)


@router.delete("/papers/{uuid:paper_id}", response={204: None})
def delete_paper(request: KeyedRequest, paper_id: UUID) -> Status[None]:
    """Delete it with all its versions."""
    with _author(request) as author:
        submissions.delete_paper(get_object_or_404(author.papers, pk=paper_id))
    return Status(204, None)


@router.post("/own-sources", response={202: schemas.UploadReceipt})
def add_own_source(request: KeyedRequest, file: File[UploadedFile]) -> Status[Upload]:
    """Add a work to check this key's papers against."""
    _check_size(file)
    with _author(request) as author:
        return Status(202, bibliography.add_upload(author, file))


@router.get("/own-sources", response=Page[schemas.UploadOut])
def list_own_sources(request: KeyedRequest, window: Query[Window]) -> dict[str, Any]:
    with _author(request) as author:
        return window.onto(author.uploads)


@router.delete("/own-sources/{int:upload_id}", response={204: None})
def delete_own_source(request: KeyedRequest, upload_id: int) -> Status[None]:
    """Claims that quote it are checked again without it."""
    with _author(request) as author:
        bibliography.delete_upload(get_object_or_404(author.uploads, pk=upload_id))
    return Status(204, None)
