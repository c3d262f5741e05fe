"""Django Q's entry points for test runs and comparisons."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from django.db import transaction
from django.utils import timezone
from django_q.tasks import async_task

from calls.evaluation import comparison, runs
from calls.models import Comparison, TestRun
from calls.simulation.scenario import ScenarioError
from knowledge.ingestion.locks import exclusively, is_idle
from ori.ml.weights import WeightsUnavailable
from tenants.scope import across_tenants, tenant_scope

logger = logging.getLogger(__name__)

CUT_SHORT = "It was cut short by a restart. Start another."

Row = TypeVar("Row", TestRun, Comparison)


def start(row: TestRun | Comparison) -> None:
    task = "play_test_run" if isinstance(row, TestRun) else "compare_models"
    transaction.on_commit(partial(async_task, f"calls.tasks.{task}", row.tenant_id, row.pk))


def play_test_run(tenant_id: int, run_id: int) -> None:
    with tenant_scope(tenant_id):
        _once(TestRun, run_id, runs.carry_out, [])


def compare_models(tenant_id: int, comparison_id: int) -> None:
    with tenant_scope(tenant_id):
        _once(Comparison, comparison_id, comparison.carry_out, ["judged_by", "ranking"])


def sweep() -> None:
    """Start what lost its task, and end what lost its worker, or it would bar the next."""
    with across_tenants():
        for model in (TestRun, Comparison):
            unfinished = model.objects.filter(finished_at=None)
            for row in unfinished.all():
                if row.claimed_at is None:
                    start(row)
                elif is_idle(row):
                    ended = {"finished_at": timezone.now(), "problem": CUT_SHORT}
                    unfinished.filter(pk=row.pk).update(**ended)


def _once(model: type[Row], pk: int, work: Callable[[Row], None], results: list[str]) -> None:
    this = model.objects.filter(pk=pk)
    with exclusively(model(pk=pk), wait=False) as held:
        if not (held and this.filter(claimed_at=None).update(claimed_at=timezone.now())):
            return
        row = this.select_related("tenant").get()
        try:
            work(row)
        except (ScenarioError, WeightsUnavailable) as error:
            row.problem = str(error)
        except Exception:
            logger.exception("%s failed", row)
            row.problem = "It stopped on a fault in Ori, which has been logged."
        kept = {field: getattr(row, field) for field in ["problem", *results]}
        this.update(finished_at=timezone.now(), **kept)
