"""Asking Django Q for work, so that neither its rows nor its errors ever hold a paper's words."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import Model
from django_q.tasks import async_task

from knowledge.models import Collection
from referee.models import Paper


def queue_check(paper: Paper) -> None:
    _enqueue("referee.tasks.check_paper", paper.tenant_id, str(paper.pk))


def queue_reading(bibliography: Collection) -> None:
    _enqueue("referee.tasks.read_uploads", bibliography.tenant_id, bibliography.pk)


def _enqueue(task: str, *ids: int | str) -> None:
    transaction.on_commit(partial(async_task, task, *ids, save=False))


log = logging.getLogger(__name__)


@contextmanager
def quiet_errors(row: Model) -> Iterator[None]:
    """Log an error without its message, which may quote a draft, and keep it out of the admin."""
    try:
        yield
    except Exception as error:
        frames = "".join(traceback.format_tb(error.__traceback__))
        log.error("%s %s: %s\n%s", type(row).__name__, row.pk, type(error).__name__, frames)
