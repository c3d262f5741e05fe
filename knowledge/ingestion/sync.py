"""Reads a source into its collection. Safe to repeat, so a crashed run is simply run again."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Protocol

from django.db import connection
from django.utils import timezone

from knowledge.ingestion.files import Fetched, Folder
from knowledge.ingestion.locks import exclusively
from knowledge.ingestion.site import Site
from knowledge.ingestion.store import (
    Incoming,
    Outcome,
    fingerprint,
    remove_documents,
    save_documents,
)
from knowledge.models import Source
from knowledge.models.corpus import READING_VERSION
from knowledge.reading.formats import read
from ori.files.plaintext import Unreadable, tidy

# A batch is one transaction: large enough to share out the postings' cost, and soon searchable.
BATCH_BLOCKS = 2000
BATCH_SECONDS = 2
MAX_PROBLEMS_KEPT = 200
ANALYSE_FROM = 100
MAX_ATTEMPTS = 3


class Feed(Protocol):
    total: int
    is_complete: bool
    passed_over: list[str]

    def __iter__(self) -> Iterator[Fetched]: ...


class Upload:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.total, self.is_complete = 1, True
        self.passed_over: list[str] = []

    def __iter__(self) -> Iterator[Fetched]:
        try:
            with self.source.file.open("rb") as file:
                data = file.read()
        except OSError as error:
            raise Unreadable("the uploaded file is no longer on disk; upload it again") from error
        yield Fetched(self.source.location, f"upload:{self.source.location}", data)


@dataclass
class Report:
    counts: Counter[Outcome] = field(default_factory=Counter)
    # What could not be read, and what was read with a reservation.
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def has_documents(self) -> bool:
        return any(
            self.counts[kept] for kept in (Outcome.ADDED, Outcome.CHANGED, Outcome.UNCHANGED)
        )

    def fail(self, name: str, reason: object) -> None:
        self.counts[Outcome.FAILED] += 1
        self.problems.append(tidy(f"{name}: {reason}"))

    def __str__(self) -> str:
        parts = [
            f"{self.counts[outcome]:,} {outcome}" for outcome in Outcome if self.counts[outcome]
        ]
        return ", ".join(parts) or "nothing to read"


def sync(
    source: Source,
    *,
    wait: bool = True,
    claimed: set[int] | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Report | None:
    """Leaves it searchable by words. None if told not to wait and another process has it."""
    with exclusively(source, wait=wait) as held:
        if not held:
            return None
        source.refresh_from_db()
        row = Source.objects.filter(pk=source.pk)
        row.update(status=Source.Status.READING, done=0, attempts=source.attempts + 1)

        def progress(done: int, total: int) -> None:
            row.update(done=done, total=total)
            on_progress(done, total)

        # After an upgrade nobody has asked for a folder's new files, or to lose its old ones.
        is_refresh = source.reading_version < READING_VERSION and not (wait or source.resync_hours)
        run = _Run(source, set() if claimed is None else claimed, progress, is_refresh)
        try:
            # Or a file that kills its worker would be tried for ever.
            if source.attempts >= MAX_ATTEMPTS and not wait:
                raise Unreadable(f"reading it stopped short {MAX_ATTEMPTS} times; see the log")
            run.read_all(_feed(source))
        except Unreadable as problem:
            run.report.fail(source.location, problem)
        report = run.report
        has_failed = report.problems and not report.has_documents
        # A new upload may have queued it again meanwhile, and then it stays queued.
        row.filter(status=Source.Status.READING).update(
            status=Source.Status.FAILED if has_failed else Source.Status.DONE,
            summary=str(report),
            problems=(report.problems + report.notes)[:MAX_PROBLEMS_KEPT],
            synced_at=timezone.now(),
            attempts=0,
            reading_version=READING_VERSION,
        )
        source.refresh_from_db()
        return report


def _feed(source: Source) -> Feed:
    if source.kind == Source.Kind.UPLOAD:
        return Upload(source)
    if source.kind == Source.Kind.SITE:
        known = source.documents.values_list("origin", flat=True)
        return Site(
            source.location, pattern=source.pattern, max_pages=source.max_pages, known=known
        )
    return Folder(source.location, source.pattern)


class _Run:
    def __init__(
        self,
        source: Source,
        claimed: set[int],
        progress: Callable[[int, int], None],
        is_refresh: bool,
    ) -> None:
        self.is_refresh = is_refresh
        self.source, self.claimed, self.progress = source, claimed, progress
        self.report = Report()
        self.troubled: set[str] = set()
        self.batch: list[Incoming] = []
        self.blocks = 0
        self.saved_at = time.monotonic()

    def read_all(self, feed: Feed) -> None:
        held = self.source.documents.values_list("origin", "fingerprint", "pk")
        known = {(origin, mark): pk for origin, mark, pk in held}
        origins = {origin for origin, _ in known}
        for files_done, fetched in enumerate(feed):
            if self.is_refresh and origins and fetched.origin not in origins:
                continue
            found = self.read(fetched, known)
            for rows_done, incoming in enumerate(found):
                self.batch.append(incoming)
                self.blocks += len(incoming.draft.blocks)
                if self.blocks >= BATCH_BLOCKS:
                    self.save()
                    is_lone_file = feed.total == 1
                    self.progress(
                        *((rows_done, len(found)) if is_lone_file else (files_done, feed.total))
                    )
            if time.monotonic() - self.saved_at > BATCH_SECONDS:
                self.save()
                self.progress(files_done + 1, feed.total)
        self.save()
        self.progress(feed.total, feed.total)
        self.report.notes += feed.passed_over
        if feed.is_complete and not self.is_refresh:
            self.remove_what_has_gone()
        if self.report.counts[Outcome.ADDED] >= ANALYSE_FROM:
            with connection.cursor() as cursor:
                cursor.execute("ANALYZE knowledge_document, knowledge_passage, knowledge_posting")

    def read(self, fetched: Fetched, known: dict[tuple[str, str], int]) -> list[Incoming]:
        if isinstance(fetched.content, Unreadable):
            self.fail(fetched, fetched.content)
            return []
        mark = fingerprint(fetched.content)
        if document := known.get((fetched.origin, mark)):
            self.claimed.add(document)
            self.report.counts[Outcome.UNCHANGED] += 1
            return []
        found = []
        for draft in read(fetched.name, fetched.content, fetched.suffix):
            if isinstance(draft, Unreadable):
                self.fail(fetched, draft)
            elif draft.is_record:
                found.append(Incoming(draft, fetched.origin, fingerprint(draft)))
            else:
                linked = replace(draft, url=fetched.url or draft.url)
                found.append(Incoming(linked, fetched.origin, mark))
        return found

    def fail(self, fetched: Fetched, reason: Unreadable) -> None:
        self.troubled.add(fetched.origin)
        self.report.fail(fetched.name, reason)

    def save(self) -> None:
        saved = save_documents(
            self.source.collection, self.batch, source=self.source, claimed=self.claimed
        )
        for document, outcome in saved:
            self.report.counts[outcome] += 1
            if outcome is not Outcome.UNCHANGED and document.note:
                self.report.notes.append(f"{document.key}: {document.note}")
            if outcome is Outcome.ADDED and document.key != document.name:
                self.report.notes.append(
                    f"{document.name}: another document has that name, so this is {document.key}"
                )
        self.batch, self.blocks, self.saved_at = [], 0, time.monotonic()

    def remove_what_has_gone(self) -> None:
        # A file that has become unreadable keeps its last good version.
        held = self.source.documents.exclude(origin__in=self.troubled)
        gone = set(held.values_list("pk", flat=True)) - self.claimed
        removed = remove_documents(self.source.collection, held.filter(pk__in=gone))
        self.report.counts[Outcome.REMOVED] += removed
