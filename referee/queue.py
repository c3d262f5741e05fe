"""Asking Django Q for work. Its rows hold ids alone, and none is kept once the task has run."""

from functools import partial

from django.db import transaction
from django_q.tasks import async_task

from knowledge.models import Collection
from referee.models import Paper


def queue_check(paper: Paper) -> None:
    _enqueue("referee.tasks.check_paper", paper.tenant_id, str(paper.pk))


def queue_reading(bibliography: Collection) -> None:
    _enqueue("referee.tasks.read_uploads", bibliography.tenant_id, bibliography.pk)


def _enqueue(task: str, *ids: int | str) -> None:
    transaction.on_commit(partial(async_task, task, *ids, save=False))
