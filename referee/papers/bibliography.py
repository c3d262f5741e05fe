"""An author's own sources, which make a collection that only they can see."""

from hashlib import sha256
from pathlib import PurePath
from typing import Any
from uuid import uuid4

from django.core.files import File
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from knowledge.ingestion.embedding import catch_up
from knowledge.ingestion.store import Incoming, fingerprint, lock, remove_documents, save_documents
from knowledge.models import Collection
from knowledge.reading.draft import Draft
from knowledge.reading.formats import check_file, read, suffix_of
from ori.files.plaintext import Unreadable, tidy
from referee.drafts import MAX_BYTES, MAX_MB
from referee.models import Claim, Enquiry, Objection, Paper, Upload
from referee.models.uploads import UNFINISHED
from referee.papers.authors import Author, Refusal
from referee.papers.background import queue_check, queue_reading

MAX_UPLOADS = 100
MAX_CHARACTERS = 3_000_000
MAX_ATTEMPTS = 3
CITATION_LISTS = {".bib", ".ris", ".enw"}


def bibliography_of(owner: str) -> Collection | None:
    return Collection.objects.filter(owner=owner).first()


def is_being_read(owner: str) -> bool:
    return Upload.objects.filter(collection__owner=owner, status__in=UNFINISHED).exists()


@transaction.atomic
def add_upload(author: Author, file: "File[Any]") -> Upload:
    """Keep the file for a worker to read. Sent twice, it is kept once. Raises Refusal."""
    name = tidy(PurePath(file.name or "").name)
    _check(name, file.size)
    author.take_turn()
    if author.uploads.count() >= MAX_UPLOADS:
        raise Refusal(f"{name}: you have {MAX_UPLOADS} sources already. Delete some first.")
    bibliography, _ = Collection.objects.get_or_create(
        tenant=author.tenant,
        owner=author.owner,
        defaults={"name": "Your own sources", "slug": uuid4().hex},
    )
    content = file.read()
    digest = sha256(content).hexdigest()
    author.uploads.filter(digest=digest, status=Upload.Status.FAILED).delete()
    upload, _ = bibliography.uploads.get_or_create(
        tenant=author.tenant, digest=digest, defaults={"name": name, "content": content}
    )
    queue_reading(bibliography)
    return upload


def _check(name: str, size: int) -> None:
    if suffix_of(name) in CITATION_LISTS:
        raise Refusal(f"{name}: it lists works without their text. Add the works themselves.")
    if size > MAX_BYTES:
        raise Refusal(f"{name}: it is too large: the limit is {MAX_MB} MB.")
    try:
        check_file(suffix_of(name), size)
    except Unreadable as problem:
        raise Refusal(f"{name}: {problem}.") from None


def read_next(bibliography: Collection) -> None:
    """Read one upload or, when all are read, embed them."""
    if upload := bibliography.uploads.filter(status=Upload.Status.WAITING).first():
        _read(upload)
        return
    waiting = bibliography.uploads.filter(status=Upload.Status.READ)
    batch = Upload.objects.filter(pk__in=list(waiting.values_list("pk", flat=True)))
    # If embedding keeps failing, the sources are still searched by their words.
    if batch.filter(attempts__lt=MAX_ATTEMPTS).update(attempts=F("attempts") + 1):
        catch_up(bibliography)
    batch.update(status=Upload.Status.READY)


def _read(upload: Upload) -> None:
    row = Upload.objects.filter(pk=upload.pk)
    row.update(attempts=upload.attempts + 1)
    found = _contents(upload)
    drafts = [each for each in found if isinstance(each, Draft)]
    notes = [each.note if isinstance(each, Draft) else str(each) for each in found]
    with transaction.atomic():
        lock(upload.collection)
        status = Upload.Status.READ if drafts else Upload.Status.FAILED
        if row.update(status=status, note=next(filter(None, notes), ""), content=b"", attempts=0):
            batch = [Incoming(each, upload.origin, fingerprint(each)) for each in drafts]
            save_documents(upload.collection, batch, claimed=_held(upload.collection))


def _held(bibliography: Collection) -> set[int]:
    """Documents of other uploads, which a namesake must not replace."""
    return set(bibliography.documents.values_list("pk", flat=True))


def _contents(upload: Upload) -> list[Draft | Unreadable]:
    if upload.attempts >= MAX_ATTEMPTS:
        return [Unreadable(f"reading it stopped short {MAX_ATTEMPTS} times")]
    found = read(upload.name, bytes(upload.content))
    blocks = (block for each in found if isinstance(each, Draft) for block in each.blocks)
    if sum(len(block.text) for block in blocks) > MAX_CHARACTERS:
        return [Unreadable(f"it is too long: the limit is {MAX_CHARACTERS:,} characters")]
    return found


@transaction.atomic
def delete_upload(upload: Upload) -> None:
    """With its passages, vectors and postings, and whatever a report had quoted from it."""
    bibliography = upload.collection
    lock(bibliography)
    _unquote(upload)
    remove_documents(bibliography, bibliography.documents.filter(origin=upload.origin))
    upload.delete()
    if not bibliography.uploads.exists():
        bibliography.delete()


def _unquote(upload: Upload) -> None:
    """Claims and theses that leant on it are checked again without it."""
    papers = Paper.objects.filter(owner=upload.collection.owner, uses_own_sources=True)
    quoted = {"upload_id": upload.pk}
    for paper in papers.select_for_update().defer("text"):
        claims = Claim.objects.filter(paper=paper)
        reopened = claims.filter(evidence__contains=[quoted]).update(
            verdict="", contested=False, confidence=None, evidence=[], basis=""
        )
        objections = Objection.objects.filter(paper=paper, evidence__contains=quoted)
        reopened += claims.filter(number__in=objections.values("thesis")).update(
            objections_sought=False
        )
        objections.delete()
        Enquiry.objects.filter(paper=paper, upload_ids__contains=[upload.pk]).delete()
        if reopened:
            paper.stage, paper.problem = Paper.Stage.VERDICTS, ""
            paper.attempts, paper.touched_at = 0, timezone.now()
            paper.save(update_fields=["stage", "problem", "attempts", "touched_at"])
            queue_check(paper)
