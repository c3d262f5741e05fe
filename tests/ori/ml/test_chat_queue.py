import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from uuid import uuid4

import pytest

from ori.ml.chat import ChatClient, Endpoint, queue
from ori.ml.chat.attempt import Failure
from ori.ml.chat.outages import Outages
from ori.ml.chat.queue import live, seat_at


@pytest.fixture
def model():
    return Endpoint(f"http://127.0.0.1:9/{uuid4().hex}", "small", seats=2)


def gets_a_seat(model, within_s=0):
    try:
        with seat_at(model, by=time.monotonic() + within_s):
            return True
    except Failure:
        return False


def test_background_work_always_leaves_a_seat_for_a_call(model):
    with seat_at(model, by=0):
        assert not gets_a_seat(model)
        with live():
            assert gets_a_seat(model)


def test_background_work_waits_until_no_call_is_being_answered(model):
    with ThreadPoolExecutor() as pool:
        with live(), seat_at(model, by=0):
            assert not pool.submit(gets_a_seat, model).result()
            waiting = pool.submit(gets_a_seat, model, 60)
        assert waiting.result()


def test_a_full_queue_refuses_at_once_and_is_not_taken_for_an_outage(model, monkeypatch):
    monkeypatch.setattr(queue, "MOST_WAITING", 0)
    outages, reasons = Outages(), []
    chat = ChatClient([model], outages=outages, on_failure=lambda _, why: reasons.append(why))
    with live(), ExitStack() as taken:
        for _ in range(model.seats):
            taken.enter_context(seat_at(model, by=0))
        assert chat.text([{"role": "user", "content": "Hello"}], deadline_s=600) is None
    assert reasons == ["was not asked, as its queue is full"]
    assert not outages.is_resting(model, 1)


def test_processes_share_the_seats_and_one_that_dies_gives_its_seat_up(model):
    script = f"""
from ori.ml.chat import Endpoint, queue
with queue.seat_at(Endpoint({model.url!r}, "small", seats=2), by=0):
    input("seated\\n")
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as other:
        assert other.stdout.readline() == b"seated\n"
        assert not gets_a_seat(model)
        other.kill()
    assert gets_a_seat(model)
