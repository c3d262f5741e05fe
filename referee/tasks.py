"""Django Q's entry points. Each works for a short turn and then queues the next.

Django Q delivers a dead worker's task again only after an hour, so `sweep` does not wait for it.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from knowledge.ingestion.locks import exclusively, is_idle
from knowledge.models import Collection
from knowledge.models.privacy import SHARED, across_owners, private_to
from referee.models import Paper
from referee.models.papers import AT_REST
from referee.models.uploads import UNFINISHED
from referee.papers.background import queue_check, queue_reading, quiet_errors
from referee.papers.bibliography import is_being_read, read_next
from referee.papers.checking import take_step
from tenants.scope import across_tenants, tenant_scope

Row = TypeVar("Row", Paper, Collection)

TURN_SECONDS = 15
STALLED_AFTER = timedelta(seconds=20)


def check_paper(tenant_id: int, paper_id: str) -> None:
    unfinished = Paper.objects.filter(pk=paper_id).exclude(stage__in=AT_REST)
    with _as_owner(tenant_id, unfinished) as paper:
        # When the sources have been read, that task starts this one again.
        if not paper or (paper.uses_own_sources and is_being_read(paper.owner)):
            return
        ends_at = time.monotonic() + TURN_SECONDS
        with exclusively(paper, wait=False) as held:
            while held and (current := unfinished.select_related("tenant").first()):
                with quiet_errors(current):
                    take_step(current)
                if time.monotonic() >= ends_at:
                    break
        if held and unfinished.exists():
            queue_check(paper)


def read_uploads(tenant_id: int, collection_id: int) -> None:
    with _as_owner(tenant_id, Collection.objects.filter(pk=collection_id)) as bibliography:
        if not bibliography:
            return
        with quiet_errors(bibliography):
            with exclusively(bibliography, wait=False) as held:
                if not held:
                    return
                read_next(bibliography)
            if is_being_read(bibliography.owner):
                queue_reading(bibliography)
            else:
                for paper in Paper.objects.filter(uses_own_sources=True).exclude(stage__in=AT_REST):
                    queue_check(paper)


def sweep() -> None:
    """Start again whatever a crash or a restart left undone."""
    with across_tenants(), across_owners():
        for bibliography in Collection.objects.filter(uploads__status__in=UNFINISHED).distinct():
            if is_idle(bibliography):
                queue_reading(bibliography)
        quiet = Paper.objects.filter(touched_at__lte=timezone.now() - STALLED_AFTER)
        for paper in quiet.exclude(stage__in=AT_REST).only("tenant_id"):
            if is_idle(paper):
                queue_check(paper)


@contextmanager
def _as_owner(tenant_id: int, rows: QuerySet[Row]) -> Iterator[Row | None]:
    """The row, if it is still there, inside its tenant's and its owner's scope."""
    with tenant_scope(tenant_id):
        with across_owners():
            row = rows.first()
        with private_to(row.owner if row else SHARED):
            yield row
