from datetime import UTC, datetime

import pytest
from django.utils.module_loading import import_string
from django_q.models import OrmQ, Schedule
from django_q.scheduler import scheduler
from django_q.tasks import async_task

from ori.ops import schedules

pytestmark = pytest.mark.django_db

SWEEP = "ori.ops.schedules.clear_expired_sessions"


def test_every_declared_schedule_names_a_real_function_and_is_stored_once():
    declared = schedules.declared()

    schedules.sync(declared)
    schedules.sync(declared)

    assert SWEEP in declared
    assert all(callable(import_string(function)) for function in declared)
    assert sorted(Schedule.objects.values_list("func", "minutes")) == sorted(declared.items())


def test_a_restart_changes_the_interval_but_not_the_next_run():
    due = datetime(2030, 1, 1, tzinfo=UTC)
    schedules.sync({SWEEP: 5})
    Schedule.objects.update(next_run=due)

    schedules.sync({SWEEP: 10})

    assert list(Schedule.objects.values_list("minutes", "next_run")) == [(10, due)]


def test_a_schedule_gone_from_the_code_goes_and_an_operators_own_stays():
    schedules.sync({SWEEP: 5})
    own = Schedule.objects.create(name="Nightly", func="time.time")

    schedules.sync({})

    assert list(Schedule.objects.all()) == [own]


@pytest.mark.django_db(transaction=True)
def test_a_sweep_waits_in_its_own_queue_and_is_not_kept_if_it_fails():
    schedules.sync({SWEEP: 5})

    scheduler()

    queued = OrmQ.objects.get()
    assert (queued.key, queued.func(), queued.task["ack_failure"]) == (schedules.QUEUE, SWEEP, True)


def test_a_waiting_run_of_a_sweep_that_has_moved_goes_and_other_tasks_stay():
    for function in (SWEEP, "old.place.sweep"):
        async_task(function, q_options=dict(schedules.OPTIONS))
    async_task("knowledge.tasks.embed", 1, 1)

    schedules.sync({SWEEP: 5})

    assert {each.func() for each in OrmQ.objects.all()} == {SWEEP, "knowledge.tasks.embed"}
