"""Waiting for Ori to come back, and then for it to finish what a fault left half done."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from uuid import uuid4

import requests
from django.utils import timezone
from django_q.signing import SignedPackage
from redis import RedisError

from ori.ops import schedules
from tests.drill.carrier import direct
from tests.drill.customers import PhoneCaller, Texter
from tests.drill.world import CAPACITY, PATIENCE_S, until

LONGEST_LEASE = timedelta(minutes=11)
CLOCKS = {
    "calls_call": ["started_at", "expires_at", "agreed_at"],
    "outreach_message": ["created_at", "claimed_at", "due_at"],
    "outreach_thread": ["drafting_until"],
    "tenants_appointment": ["booked_at"],
    "tenants_calendarevent": ["created_at"],
    "tenants_webhook": ["busy_until"],
    "tenants_webhookdelivery": ["due_at"],
}
UNFINISHED = {
    "open call": "calls_call WHERE ours AND ended_at IS NULL",
    "yes": "calls_call WHERE ours AND agreed_at IS NOT NULL",
    "voicemail": "calls_call WHERE ours AND voicemail_sid <> '' AND voicemail = ''",
    "held booking": "tenants_appointment WHERE ours AND status = 'held'",
    "stray event": "tenants_calendarevent WHERE ours AND appointment_id IS NULL",
    "news": "tenants_event WHERE ours AND delivered_at IS NULL",
    "unanswered text": "outreach_message WHERE ours AND status = 'waiting'",
    "queued text": "outreach_message WHERE ours AND status = 'queued' "
    # At night, a text to a caller who hung up rightly waits for the morning.
    "AND NOT (kind = 'text_back' AND due_at > now())",
    "text being sent": "outreach_message WHERE ours AND status = 'sending'",
    "webhook": "tenants_webhookdelivery WHERE ours AND status = 'waiting'",
    "crawl": "knowledge_source WHERE ours AND status IN ('queued', 'reading')",
    "passage to embed": "knowledge_passage WHERE ours AND is_evidence "
    "AND id NOT IN (SELECT passage_id FROM knowledge_embedding)",
}


def unfinished(world):
    counts = ", ".join(
        f'(SELECT count(*) FROM {rows}) AS "{name}"' for name, rows in UNFINISHED.items()
    )
    return {name: count for name, count in world.rows(f"SELECT {counts}")[0].items() if count}


def settle(world):
    """Rather than wait out leases and schedules, age the rows and have Ori run its sweeps now."""
    deadline, age_at = time.monotonic() + 2 * PATIENCE_S, 0
    while left := unfinished(world):
        assert time.monotonic() < deadline, f"Never finished: {left}"
        if time.monotonic() > age_at:
            _age(world)
            age_at = time.monotonic() + 60
        sweep(world)
        with suppress(TimeoutError):
            until(lambda: not unfinished(world), "the sweeps' work", seconds=4)


def _age(world):
    for table, columns in CLOCKS.items():
        earlier = ", ".join(f"{column} = {column} - %s" for column in columns)
        world.rows(f"UPDATE {table} SET {earlier} WHERE ours", *[LONGEST_LEASE] * len(columns))


def sweep(world, within_minutes=5):
    """Queue the schedules as Django Q's scheduler would, and wait until each has succeeded."""
    due = world.rows("SELECT func FROM django_q_schedule WHERE minutes <= %s", within_minutes)
    tasks = [
        {"id": uuid4().hex, "name": "drill", "args": (), "kwargs": {}, "save": False, **row}
        for row in due
    ]
    queued = world.rows(
        "INSERT INTO django_q_ormq (key, lock, payload) "
        "SELECT %s, now(), unnest(%s::text[]) RETURNING id",
        schedules.QUEUE,
        [SignedPackage.dumps(task | {"started": timezone.now()}) for task in tasks],
    )
    assert queued
    left = "SELECT 1 FROM django_q_ormq WHERE id = ANY(%s)"
    until(lambda: not world.rows(left, [row["id"] for row in queued]), "the sweeps")


def time_recovery(world, since):
    """Seconds until Ori takes as many calls as it should, answers a text and runs its sweeps."""

    def timed(probe):
        probe(world)
        return round(time.monotonic() - since)

    probes = {"calls": _fill_every_slot, "texts": _get_a_reply, "sweeps": _run_sweeps}
    with ThreadPoolExecutor(len(probes)) as pool:
        return dict(zip(probes, pool.map(timed, probes.values()), strict=True))


def has_every_slot_free(world):
    with suppress(RedisError):
        workers = world.redis.keys("voice:capacity:*")
        if len(workers) == 1 and world.redis.get(workers[0]) == str(CAPACITY):
            return not world.redis.exists(workers[0].replace("capacity", "slots"))
    return False


def _passes(world, check):
    with suppress(requests.RequestException), direct() as session:
        return session.get(f"{world.url}/{check}", timeout=30).ok


def _fill_every_slot(world):
    def fill():
        until(lambda: _passes(world, "healthz") and has_every_slot_free(world), "free slots")
        callers = [PhoneCaller(world) for _ in range(CAPACITY)]
        answered = [caller.gets_through() for caller in callers]
        for caller in callers:
            caller.leave()
        return all(answered)

    until(fill, "a call on every slot")


def _get_a_reply(world):
    until(lambda: _passes(world, "readyz"), "the web server")
    Texter(world).say("HELP")


def _run_sweeps(world):
    until(lambda: _passes(world, "readyz") and _redis_answers(world), "the stores")
    sweep(world, within_minutes=1)


def _redis_answers(world):
    with suppress(RedisError):
        return world.redis.ping()
