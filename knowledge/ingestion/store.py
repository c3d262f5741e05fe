"""Writes documents. A document, its passages and its postings change in one transaction."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum, auto
from itertools import count
from pathlib import Path

from django.db import transaction
from django.db.models import QuerySet

from knowledge.models import Collection, Document, Passage, Source
from knowledge.models.corpus import READING_VERSION
from knowledge.reading.chunking import chunk
from knowledge.reading.draft import Draft
from knowledge.retrieval import postings

REMOVED_AT_ONCE = 200
PLACE = ["position", "anchor", "page", "links", "row"]


class Outcome(StrEnum):
    ADDED = auto()
    CHANGED = auto()
    UNCHANGED = auto()
    REMOVED = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Incoming:
    draft: Draft
    origin: str
    fingerprint: str


def fingerprint(content: bytes | Draft) -> str:
    data = content if isinstance(content, bytes) else repr(content).encode()
    return hashlib.sha256(b"%d" % READING_VERSION + data).hexdigest()


def lock(collection: Collection) -> None:
    """Writers to a collection take turns. Readers never wait."""
    Collection.objects.select_for_update(no_key=True).get(pk=collection.pk)


@transaction.atomic
def save_documents(
    collection: Collection,
    batch: Sequence[Incoming],
    *,
    source: Source | None = None,
    claimed: set[int] | None = None,
) -> list[tuple[Document, Outcome]]:
    """`claimed` holds the documents that this run has met, which no other file may replace."""
    lock(collection)
    claimed = set() if claimed is None else claimed
    namesakes = defaultdict(list)
    for held in collection.documents.filter(name__in=[each.draft.name for each in batch]):
        namesakes[held.name].append(held)

    saved, rewritten = [], _Rewrite(collection)
    for incoming in batch:
        draft = incoming.draft
        document = _predecessor(incoming, namesakes[draft.name], claimed)
        if document is None:
            outcome = Outcome.ADDED
            document = Document(
                tenant_id=collection.tenant_id,
                collection=collection,
                name=draft.name,
                key=_free_key(draft.name, namesakes[draft.name]),
            )
            namesakes[draft.name].append(document)
        elif document.fingerprint == incoming.fingerprint:
            outcome = Outcome.UNCHANGED
        else:
            outcome = Outcome.CHANGED
            rewritten.retire(document)

        has_moved = (document.origin, document.source_id) != (incoming.origin, source and source.pk)
        if has_moved or outcome is not Outcome.UNCHANGED:
            document.title, document.url, document.note = draft.title, draft.url, draft.note
            document.origin, document.source = incoming.origin, source
            document.fingerprint = incoming.fingerprint
            document.save()
        if outcome is not Outcome.UNCHANGED:
            rewritten.write(document, draft)
        claimed.add(document.pk)
        saved.append((document, outcome))
    rewritten.commit()
    return saved


def remove_documents(collection: Collection, documents: QuerySet[Document]) -> int:
    ids = list(documents.filter(collection=collection).values_list("pk", flat=True))
    for start in range(0, len(ids), REMOVED_AT_ONCE):
        with transaction.atomic():
            lock(collection)
            doomed = Document.objects.filter(pk__in=ids[start : start + REMOVED_AT_ONCE])
            passages = Passage.objects.filter(document__in=doomed).select_related("document")
            postings.update(collection, added={}, removed=_indexed(passages))
            doomed.delete()
    return len(ids)


def _predecessor(
    incoming: Incoming, namesakes: list[Document], claimed: set[int]
) -> Document | None:
    """The document that this is a new version of. Two files that share a name are both kept."""
    for document in namesakes:
        if document.origin == incoming.origin:
            return document
    for document in namesakes:
        has_left = Path(document.origin).is_absolute() and not Path(document.origin).exists()
        is_copy = document.fingerprint == incoming.fingerprint
        if document.pk not in claimed and (incoming.draft.is_record or has_left or is_copy):
            return document
    return None


def _free_key(name: str, namesakes: list[Document]) -> str:
    taken = {document.key for document in namesakes}
    keys = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(key for key in keys if key not in taken)


def _indexed(passages: Iterable[Passage]) -> dict[int, str]:
    return {passage.pk: passage.indexed_text for passage in passages if passage.is_evidence}


class _Rewrite:
    """Swaps passages. One whose words are unchanged keeps its id, and with it its vectors."""

    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        self.retired: dict[tuple[int, bool, str], list[Passage]] = defaultdict(list)
        self.kept: list[Passage] = []
        self.new: list[Passage] = []

    def retire(self, document: Document) -> None:
        for passage in document.passages.all():
            self.retired[document.pk, passage.is_evidence, passage.indexed_text].append(passage)

    def write(self, document: Document, draft: Draft) -> None:
        for position, piece in enumerate(chunk(draft)):
            passage = Passage(
                tenant_id=document.tenant_id,
                collection=self.collection,
                document=document,
                position=position,
                path=list(piece.path),
                anchor=piece.anchor,
                page=piece.page,
                text=piece.text,
                links=list(piece.links),
                is_evidence=piece.is_evidence,
                row=piece.row and asdict(piece.row),
            )
            if twins := self.retired.get((document.pk, piece.is_evidence, passage.indexed_text)):
                passage.pk = twins.pop().pk
            (self.kept if passage.pk else self.new).append(passage)

    def commit(self) -> None:
        if not (self.retired or self.new):
            return
        gone = [
            (passage.pk, is_evidence, text)
            for (_, is_evidence, text), passages in self.retired.items()
            for passage in passages
        ]
        Passage.objects.filter(pk__in=[pk for pk, _, _ in gone]).delete()
        Passage.objects.bulk_update(self.kept, PLACE, batch_size=200)
        Passage.objects.bulk_create(self.new, batch_size=1000)
        removed = {pk: text for pk, is_evidence, text in gone if is_evidence}
        postings.update(self.collection, added=_indexed(self.new), removed=removed)
