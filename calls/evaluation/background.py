"""Django Q's entry points for test runs and comparisons."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from django.db import transaction
from django.utils import timezone
from django_q.tasks import async_task

from calls.evaluation import comparison, runs
from calls.evaluation.models import Comparison, TestRun
from calls.simulation.scenario import ScenarioError
from ori.weights import WeightsUnavailable
from tenants.scope import tenant_scope

logger = logging.getLogger(__name__)

Row = TypeVar("Row", TestRun, Comparison)


def start(row: TestRun | Comparison) -> None:
    task = "play_test_run" if isinstance(row, TestRun) else "compare_models"
    transaction.on_commit(partial(async_task, f"{__name__}.{task}", row.tenant_id, row.pk))


def play_test_run(tenant_id: int, run_id: int) -> None:
    with tenant_scope(tenant_id):
        _once(TestRun, run_id, runs.carry_out, [])


def compare_models(tenant_id: int, comparison_id: int) -> None:
    with tenant_scope(tenant_id):
        _once(Comparison, comparison_id, comparison.carry_out, ["judged_by", "ranking"])


def _once(model: type[Row], pk: int, work: Callable[[Row], None], results: list[str]) -> None:
    this = model.objects.filter(pk=pk)
    if not this.filter(claimed_at=None).update(claimed_at=timezone.now()):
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
