import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calls.voice.queues import BACKGROUND, QueueFull, WorkQueue

ONE_THREAD = WorkQueue("test", threads=1)


def occupy(queue):
    """Keeps one of its threads busy until the event is set."""
    begun, release = threading.Event(), threading.Event()
    queue.submit(lambda: (begun.set(), release.wait()))
    begun.wait()
    return release


@settings(max_examples=30, deadline=None)
@given(st.lists(st.sampled_from([1, 2, 3, BACKGROUND]), max_size=12))
def test_work_runs_in_the_order_it_is_due_and_then_in_the_order_it_came(dues):
    release, ran = occupy(ONE_THREAD), []
    jobs = [(due, position) for position, due in enumerate(dues)]
    futures = [ONE_THREAD.submit(lambda job=job: ran.append(job), due=job[0]) for job in jobs]
    release.set()
    for future in futures:
        future.result()
    assert ran == sorted(jobs)


def test_background_work_leaves_a_free_thread_to_the_next_call():
    queue = WorkQueue("test", threads=2)
    release = occupy(queue)
    background = queue.submit(lambda: "later", due=BACKGROUND)
    assert queue.submit(lambda: "now").result() == "now"
    assert not background.done()
    release.set()
    assert background.result() == "later"


def test_a_full_queue_sheds_background_work_first_and_then_the_newest():
    queue = WorkQueue("test", threads=1, most_waiting=2)
    release = occupy(queue)
    background = queue.submit(int, due=BACKGROUND)
    first, second, third = (queue.submit(int) for _ in range(3))
    release.set()
    assert first.result() == second.result() == 0
    for shed in (background, third):
        with pytest.raises(QueueFull):
            shed.result()


def test_cancelled_work_is_never_run_and_gives_up_its_place():
    queue, ran = WorkQueue("test", threads=1, most_waiting=1), []
    release = occupy(queue)
    queue.submit(lambda: ran.append("cancelled")).cancel()
    wanted = queue.submit(lambda: ran.append("wanted"))
    release.set()
    wanted.result()
    assert ran == ["wanted"]


async def test_a_failure_reaches_whoever_asked_and_spares_the_thread():
    with pytest.raises(ZeroDivisionError):
        await ONE_THREAD.run(lambda: 1 / 0)
    assert await ONE_THREAD.run(lambda: 1) == 1
