"""Collections, sources, documents, search and answers, for the tenant whose key is shown."""

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from ninja import File, Query, Status, UploadedFile
from ninja.errors import HttpError

from knowledge.answering.ask import answer
from knowledge.answering.records import Reply
from knowledge.api import schemas
from knowledge.ingestion import sources
from knowledge.ingestion.store import Outcome, remove_documents
from knowledge.ingestion.texts import save_texts
from knowledge.models import Collection, Document, Source
from knowledge.reading.formats import MAX_FILE_BYTES
from knowledge.reading.records import record
from knowledge.retrieval.search import search
from knowledge.retrieval.similar import similar_to_text
from ori.files.plaintext import Unreadable, tidy
from tenants.api.routes import Area, KeyedRequest, Routes, only_reads
from tenants.business.chat import chat_for

router = Routes(Area.KNOWLEDGE)


def _collection(slug: str) -> Collection:
    return get_object_or_404(Collection, slug=sources.slug_for(slug))


def _opened(request: KeyedRequest, slug: str) -> Collection:
    if not sources.slug_for(slug):
        raise HttpError(422, "A collection's name needs a letter or a digit.")
    return sources.open_collection(request.auth.tenant, tidy(slug))


@router.get("/collections", response=list[schemas.CollectionOut])
def list_collections(request: KeyedRequest) -> QuerySet[Collection]:
    return Collection.objects.all()


@router.get("/collections/{slug}", response=schemas.CollectionStatus)
def get_collection(request: KeyedRequest, slug: str) -> schemas.CollectionStatus:
    return schemas.CollectionStatus.of(_collection(slug))


@router.post("/collections/{slug}/uploads", response={202: schemas.SourceOut})
def upload(request: KeyedRequest, slug: str, file: File[UploadedFile]) -> Status[Source]:
    """Read a file in the background, in place of any earlier upload of that name."""
    try:
        with transaction.atomic():
            source = sources.add_upload(_opened(request, slug), file)
    except Unreadable as problem:
        status = 413 if (file.size or 0) > MAX_FILE_BYTES else 422
        raise HttpError(status, f"{file.name}: {problem}") from problem
    sources.queue(source)
    return Status(202, source)


@router.post("/collections/{slug}/sites", response={202: schemas.SourceOut})
def add_site(request: KeyedRequest, slug: str, site: schemas.SiteIn) -> Status[Source]:
    """Crawl a site, or read a sitemap's pages, in the background."""
    options = site.model_dump(exclude={"url"})
    source = sources.add_source(_opened(request, slug), str(site.url), **options)
    sources.queue(source)
    return Status(202, source)


@router.get("/collections/{slug}/sources", response=list[schemas.SourceOut])
def list_sources(request: KeyedRequest, slug: str) -> QuerySet[Source]:
    return _collection(slug).sources.all()


@router.get("/collections/{slug}/sources/{int:source_id}", response=schemas.SourceOut)
def get_source(request: KeyedRequest, slug: str, source_id: int) -> Source:
    return get_object_or_404(_collection(slug).sources, pk=source_id)


@router.delete("/collections/{slug}/sources/{int:source_id}", response={204: None})
def delete_source(request: KeyedRequest, slug: str, source_id: int) -> Status[None]:
    """Remove a source and the documents that came from it."""
    sources.remove_source(get_object_or_404(_collection(slug).sources, pk=source_id))
    return Status(204, None)


@router.get("/collections/{slug}/documents", response=list[schemas.DocumentOut])
def list_documents(request: KeyedRequest, slug: str) -> QuerySet[Document]:
    return _collection(slug).documents.order_by("key")


@router.get("/collections/{slug}/documents/{path:key}", response=schemas.DocumentText)
def get_document(request: KeyedRequest, slug: str, key: str) -> Document:
    return get_object_or_404(_collection(slug).documents, key=tidy(key))


@router.put("/collections/{slug}/documents/{path:key}", response=schemas.Saved)
def put_document(
    request: KeyedRequest, slug: str, key: str, document: schemas.DocumentIn
) -> schemas.Saved:
    """Add or replace a document. It can be found by its words as soon as this returns."""
    draft = record(key, document.title, document.text, document.url)
    try:
        with transaction.atomic():
            collection = _opened(request, slug)
            [(saved, outcome)] = save_texts(collection, [draft])
    except Unreadable as problem:
        raise HttpError(422, str(problem)) from problem
    if outcome is not Outcome.UNCHANGED:
        sources.queue_embedding(collection)
    return schemas.Saved(id=saved.key, outcome=outcome)


@router.delete("/collections/{slug}/documents/{path:key}", response={204: None})
def delete_document(request: KeyedRequest, slug: str, key: str) -> Status[None]:
    collection = _collection(slug)
    if not remove_documents(collection, collection.documents.filter(key=tidy(key))):
        raise HttpError(404, "Not Found")
    return Status(204, None)


@router.get("/collections/{slug}/search", response=schemas.Results)
def search_collection(
    request: KeyedRequest, slug: str, query: Query[schemas.SearchIn]
) -> schemas.Results:
    return schemas.Results.of(search(_collection(slug), query.q, limit=query.limit))


@router.post("/collections/{slug}/similar", response=schemas.Results)
@only_reads
def find_similar(request: KeyedRequest, slug: str, like: schemas.SimilarIn) -> schemas.Results:
    """The documents most like a whole text."""
    return schemas.Results.of(similar_to_text(_collection(slug), like.text, limit=like.limit))


@router.post("/collections/{slug}/ask", response=schemas.AnswerOut)
@only_reads
def ask(request: KeyedRequest, slug: str, asked: schemas.QuestionIn) -> Reply:
    """Answer from the collection with citations, or refuse. A chat model draws on the budget."""
    chat = None if asked.quote_only else chat_for(request.auth.tenant)
    return Reply.of(answer([_collection(slug)], asked.question, chat=chat))
