"""Each of Ori's own processes dies in the middle of work. See docs/operations.md."""

import signal
import time
from contextlib import suppress
from functools import partial

import pytest

from tests.drill.audit import audit, booking_of, call_of, is_shown, left_a_voicemail
from tests.drill.customers import PhoneCaller, Texter, TypedCaller
from tests.drill.recovery import sweep, time_recovery, unfinished
from tests.drill.striking import (
    as_the_calendar_writes,
    as_twilio_takes_the_confirmation,
    at_read_back,
    on_the_phone,
    start_crawl,
    strike,
)
from tests.drill.world import until

pytestmark = pytest.mark.slow


def recover(world, at, in_flight):
    print(f"In flight: {in_flight}\nSeconds until back: {time_recovery(world, at)}")
    audit(world)


def survive(world, kind, moment, fault, then):
    """The booking is finished whichever step the fault came at. `then` follows the phone call."""
    landed = strike(world, kind, moment, fault)
    then(landed.on_the_phone.call)
    recover(world, landed.at, landed.in_flight)
    assert booking_of(landed.customer)
    return landed


def goes_on(call):
    lines = call.lines_heard
    call.wait(lambda: call.lines_heard > lines or call.ended)
    assert not call.announcements
    call.hang_up()


def is_cut_off(call):
    call.wait(lambda: call.ended)


def hangs_up(call):
    call.hang_up()


def confirmation_is_in_doubt(world, customer):
    (text,) = world.rows(
        "SELECT * FROM outreach_message WHERE \"to\" = %s AND kind = 'notice'", customer.number
    )
    assert sum("booked for" in each for each in customer.texts) == 1
    return text["status"] == "uncertain" and is_shown(world, text, "texts")


def test_the_text_worker_is_killed_as_it_sends(world):
    kill = partial(world.kill, "text")
    landed = survive(world, TypedCaller, as_twilio_takes_the_confirmation, kill, then=goes_on)
    assert confirmation_is_in_doubt(world, landed.customer)


def test_the_text_worker_is_killed_as_it_books(world):
    kill = partial(world.kill, "text")
    landed = survive(world, Texter, as_the_calendar_writes, kill, then=goes_on)
    assert sum("booked for" in text for text in landed.customer.texts) == 1


def test_the_voice_worker_is_killed_as_it_books(world):
    kill = partial(world.kill, "voice")
    caller = survive(world, PhoneCaller, as_the_calendar_writes, kill, then=is_cut_off).customer
    assert caller.call.rung and left_a_voicemail(caller)


def test_the_web_server_is_killed_as_it_books(world):
    kill = partial(world.kill, "web")
    landed = survive(world, TypedCaller, as_the_calendar_writes, kill, then=is_cut_off)
    assert is_shown(world, call_of(landed.on_the_phone), "leads", "messages")


def test_the_schedule_worker_is_killed_as_it_crawls(world):
    kill = partial(world.kill, "schedule")
    survive(world, TypedCaller, as_the_calendar_writes, kill, then=goes_on)


def test_postgresql_is_restarted_during_a_booking(world):
    restart = partial(world.kill, "postgres", signal.SIGINT)
    survive(world, TypedCaller, as_the_calendar_writes, restart, then=hangs_up)


def test_postgresql_is_killed_during_a_send(world):
    kill = partial(world.kill, "postgres")
    landed = survive(world, TypedCaller, as_twilio_takes_the_confirmation, kill, then=hangs_up)
    assert confirmation_is_in_doubt(world, landed.customer)


def test_redis_is_killed_during_a_booking(world):
    kill = partial(world.kill, "redis")
    survive(world, TypedCaller, as_the_calendar_writes, kill, then=goes_on)


def test_the_workers_outlive_a_restart_of_redis(world):
    workers = {name: world.stack.pid(name) for name in ("text", "voice")}
    talking, texter = on_the_phone(world), Texter(world)

    def holds_a_task():
        """A reply waits a few seconds in the worker, in case more is typed."""
        texter.say("What are your hours?", wait=False)
        with suppress(TimeoutError):
            return until(lambda: world.redis.hlen("unacked"), "a task", seconds=3)

    held = until(holds_a_task, "the text worker to hold a task")
    in_flight = unfinished(world) | {"task in a worker": held}
    world.kill("redis")
    killed_at = time.monotonic()
    goes_on(talking.call)
    recover(world, killed_at, in_flight)
    assert {name: world.stack.pid(name) for name in workers} == workers


def test_redis_stays_down_and_comes_back_empty(world):
    start_crawl(world)
    before, during = (at_read_back(world, TypedCaller) for _ in range(2))
    with world.frozen("text"):  # So that there is a queue to lose.
        while world.redis.llen("text") < 2:
            Texter(world).say("What are your hours?", wait=False)
        before.agree()
        before.await_reply()
        talking = on_the_phone(world)
        in_flight = unfinished(world) | {"task in Redis": world.redis.llen("text")}
        with world.without("redis"):
            world.wipe_redis()
            newcomer, texter = PhoneCaller(world), Texter(world)
            during.agree()
            texter.say("What are your hours?", wait=False)
            goes_on(talking.call)
            during.await_reply()
            newcomer.call.wait(lambda: newcomer.call.ended)
    recover(world, time.monotonic(), in_flight)
    assert texter.accepted and left_a_voicemail(newcomer)
    assert not world.carrier.fell_back & {newcomer.call.sid, talking.call.sid}


def test_redis_freezes(world):
    texter = Texter(world)
    with world.frozen("redis"):
        texter.say("What are your hours?", wait=False)
        in_flight = unfinished(world)
    recover(world, time.monotonic(), in_flight)
    assert texter.accepted and "unanswered text" in in_flight


def test_long_crawls_hold_up_no_sweep_and_the_scheduler_still_runs(world):
    for _ in range(2):
        start_crawl(world)
    sweep(world)
    ring = "WHERE func = 'calls.telephony.on_call.ring_on_call'"
    (due,) = world.rows(f"UPDATE django_q_schedule SET next_run = now() {ring} RETURNING next_run")
    rung = f"SELECT 1 FROM django_q_task {ring} AND success AND started > %s"
    until(lambda: world.rows(rung, due["next_run"]), "the scheduler")
    assert unfinished(world)["crawl"] == 2
    audit(world)
