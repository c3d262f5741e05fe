"""Fixtures for ringing the running stack, and for looking at what a call left behind."""

import itertools
import json
from contextlib import ExitStack

import numpy as np
import pytest
from anyio.from_thread import start_blocking_portal
from redis import Redis

from calls.benchmarks.harness.deepgram import Deepgram
from calls.simulation.phone import spoken
from calls.speech.codec import mulaw_encode, to_pcm16
from ori.ops.embedded.daemon import wait_for
from tests.stack import Stack
from tests.standins.carrier import Carrier
from tests.standins.twilio_rest import TwilioRest

OWNER = "+14165550101"
CALLERS = (f"+141655501{line}" for line in itertools.count(40))
ANSWERS = {
    "name": "My name is David Miller.",
    "phone": "This number is fine.",
    "address": "Forty two Maple Avenue, Toronto.",
    "job": "My kitchen sink is leaking.",
    "time": "The first one, please.",
    "confirm": "Yes, that's correct.",
    "check": "Yes, that's correct.",
    "other": "No thank you, that's all.",
}


@pytest.fixture(scope="module")
def twilio():
    with TwilioRest() as twilio:
        yield twilio


@pytest.fixture(scope="module")
def deepgram():
    with (
        start_blocking_portal() as loop,
        loop.wrap_async_context_manager(Deepgram().running()) as it,
    ):
        yield it


@pytest.fixture(scope="module")
def stack(twilio, deepgram):
    urls = dict.fromkeys(["deepgram_hearing", "deepgram_speaking"], deepgram.url)
    with Stack(
        **twilio.environ,
        ORI_VOICE_CAPACITY=2,
        ORI_DRAIN_SECONDS=20,
        ORI_WEBRTC_ADDRESSES="127.0.0.1",
        ORI_SPEECH_URLS=json.dumps(urls),
    ) as stack:
        yield stack


@pytest.fixture
def carrier(stack, twilio):
    twilio.messages.clear()
    for answer in ANSWERS.values():
        spoken(answer)  # Or a slow machine would keep Ori waiting for them.
    return Carrier(stack.url, twilio)


@pytest.fixture
def dial(stack, carrier):
    """Ring Ori from a new number. Every slot of an earlier test must have come back first."""
    calls, redis = [], Redis.from_url(stack.redis_url, decode_responses=True)
    assert wait_for(lambda: redis.keys("voice:capacity:*") and not redis.keys("voice:slots:*"), 300)

    def dial(answered=True, **options):
        call = carrier.dial(next(CALLERS), **options)
        calls.append(call)
        if answered:
            assert call.await_line()
        return call

    yield dial
    for call in calls:
        call.hang_up()
        print(*turns(stack, call), sep="\n")


@pytest.fixture
def configure(stack):
    """Change a column of the plumber's settings for one test."""
    with ExitStack() as undo:

        def configure(column, value):
            plumber = "WHERE slug = 'demo-plumbing'"
            (before,) = stack.rows(f"SELECT {column} FROM tenants_tenant {plumber}")
            update = f"UPDATE tenants_tenant SET {column} = %s {plumber}"
            stack.rows(update, value)
            undo.callback(stack.rows, update, before[column])

        yield configure


def turns(stack, call):
    return stack.rows(
        "SELECT heard, event->>'type' AS event, rule, said, asking, interrupted, "
        "latency_ms, stage_ms, event->'data'->'heard_to_end' AS heard_to_end FROM calls_turn "
        "WHERE call_id = (SELECT id FROM calls_call WHERE carrier_sid = %s) ORDER BY id",
        call.sid,
    )


def events(stack, call):
    return [turn["event"] for turn in turns(stack, call)]


def asking(stack, call):
    return [turn for turn in turns(stack, call) if turn["said"]][-1]["asking"] or "other"


def appointments(stack, call):
    return stack.rows(
        "SELECT * FROM tenants_appointment WHERE caller_number = %s", call.form["From"]
    )


def ended(stack, call):
    query = "SELECT * FROM calls_call WHERE carrier_sid = %s AND ended_at IS NOT NULL"
    return stack.eventually(query, call.sid)[0]


def texts(twilio, to):
    return [message["Body"] for message in twilio.messages if message["To"] == to]


def answer_until(stack, call, stop):
    """Answer whatever Ori asks, until `stop` holds as a reply begins to play."""
    for _ in range(15):
        call.say(ANSWERS[asking(stack, call)])
        call.wait(lambda: call.is_playing or call.ended)
        if stop():
            return
        assert call.await_line()
    raise AssertionError("The conversation went nowhere.")


def cough():
    burst = np.random.default_rng(0).normal(0, 0.3, 2400) * np.linspace(1, 0, 2400)
    return mulaw_encode(to_pcm16(burst))
