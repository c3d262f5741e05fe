import pytest
from django.utils import timezone
from django_q.models import OrmQ

from calls.evaluation import background, runs
from calls.models import Comparison, TestRun
from tests.tenants.diary import race


@pytest.mark.parametrize("model", [TestRun, Comparison])
def test_one_whose_worker_was_killed_says_so_and_bars_no_other(plumbing, model):
    model.objects.create(tenant=plumbing, claimed_at=timezone.now())

    background.sweep()

    assert model.objects.get().problem == background.CUT_SHORT
    model(tenant=plumbing).clean()


@pytest.mark.django_db(transaction=True)
def test_one_that_lost_its_task_is_started_and_then_left_to_run(plumbing, monkeypatch):
    def sweep_meanwhile(run):
        assert race(plumbing, 1, lambda _: background.sweep()) == [None]
        running.append(TestRun.objects.get().is_running)

    run, running = TestRun.objects.create(tenant=plumbing), []
    monkeypatch.setattr(runs, "carry_out", sweep_meanwhile)

    background.sweep()
    background.play_test_run(*OrmQ.objects.get().args())

    run.refresh_from_db()
    assert running == [True] and run.finished_at and not run.problem
