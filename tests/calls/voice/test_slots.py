import multiprocessing
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.core.signing import BadSignature

from calls.voice import slots
from calls.voice.slots import NoFreeWorker, Slot
from ori.ops.embedded.daemon import wait_for


def try_to_reserve(_=None):
    with suppress(NoFreeWorker):
        return slots.reserve()


def test_racers_get_exactly_the_capacity():
    slots.heartbeat("a:1", capacity=3, in_use=[])
    slots.heartbeat("b:1", capacity=2, in_use=[])
    with ThreadPoolExecutor(20) as pool:
        won = [slot.worker for slot in pool.map(try_to_reserve, range(50)) if slot]
    assert sorted(won) == ["a:1"] * 3 + ["b:1"] * 2


def test_calls_are_spread_over_workers():
    for worker in ("a:1", "b:1"):
        slots.heartbeat(worker, capacity=4, in_use=[])
    assert {slots.reserve().worker, slots.reserve().worker} == {"a:1", "b:1"}


def test_occupancy_counts_the_calls_of_workers_that_still_take_them():
    slots.heartbeat("a:1", capacity=3, in_use=["x", "y"])
    slots.heartbeat("b:1", capacity=2, in_use=["z"])
    slots.withdraw("b:1")
    assert slots.occupancy() == {"a:1": (2, 3)}


def test_a_released_slot_comes_back_once():
    slots.heartbeat("a:1", capacity=1, in_use=[])
    slot = slots.reserve()
    slots.release(slot.worker, slot.id)
    assert try_to_reserve()
    slots.release(slot.worker, slot.id)
    assert not try_to_reserve()


def test_a_slot_that_nobody_renews_comes_back(monkeypatch):
    slots.heartbeat("a:1", capacity=1, in_use=[])
    with monkeypatch.context() as patch:
        patch.setattr(slots, "SLOT_LEASE_S", 0)
        slots.reserve()
    assert try_to_reserve()
    assert not try_to_reserve()


def test_a_heartbeat_restores_what_redis_forgot():
    slots.heartbeat("a:1", capacity=2, in_use=["a call from before the restart"])
    assert try_to_reserve()
    assert not try_to_reserve()


def test_health_follows_the_workers(client, db):
    assert client.get("/healthz").status_code == 503
    slots.heartbeat("a:1", capacity=1, in_use=[])
    assert client.get("/healthz").status_code == 200
    slots.withdraw("a:1")
    assert client.get("/healthz").status_code == 503
    assert not try_to_reserve()


def test_a_worker_that_is_killed_is_missed_before_its_lease_runs_out(client, db, monkeypatch):
    monkeypatch.setattr(slots, "WORKER_LEASE_S", 3600)

    def work():
        slots.heartbeat("killed:1", capacity=1, in_use=[])
        signal.pause()

    worker = multiprocessing.get_context("fork").Process(target=work)
    worker.start()
    try:
        assert wait_for(slots.has_worker, 60)
    finally:
        worker.kill()
        worker.join()
    assert wait_for(lambda: client.get("/healthz").status_code == 503, 10)


def test_a_worker_that_redis_dropped_is_back_with_its_next_beat():
    slots.heartbeat("a:1", capacity=1, in_use=[])
    slots._redis().client_kill_filter(_type="pubsub")
    slots.heartbeat("a:1", capacity=1, in_use=[])
    assert slots.has_worker()


def test_a_token_cannot_be_altered_or_kept(monkeypatch):
    slot = Slot("a:1", "id", "CA1")
    assert Slot.from_token(slot.token()) == slot
    with pytest.raises(BadSignature):
        Slot.from_token("x" + slot.token())
    monkeypatch.setattr(slots, "SLOT_LEASE_S", -1)
    with pytest.raises(BadSignature):
        Slot.from_token(slot.token())
