"""The worker dies before it has recognised the answer to a read-back."""

import asyncio
import json
from base64 import b64encode

import pytest
from websockets.asyncio.server import serve

from calls.simulation.phone import quiet, spoken
from calls.speech.codec import PHONE_RATE
from calls.telephony import relay
from calls.telephony.taping import LEAD_IN, Tape
from calls.voice import playback, unanswered
from calls.voice.slots import Slot
from calls.voice.unanswered import TapedAnswer

CLEAR, STOP, KEY = (json.dumps({"event": name}) for name in ("clear", "stop", "dtmf"))


def media(audio):
    return json.dumps({"event": "media", "media": {"payload": b64encode(audio).decode()}})


def mark(name):
    return json.dumps({"event": "mark", "mark": {"name": name}})


READ_BACK = mark(unanswered.label_for(7) + "abc")


def taped(*messages):
    tape = Tape()
    for side, message in messages:
        (tape.from_worker if side == "ori" else tape.from_caller)(message)
    return tape.answer


HEARD = [("ori", READ_BACK), ("caller", media(quiet(3))), ("caller", READ_BACK)]
YES = ("caller", media(b"yes"))


def test_an_answer_is_taped_with_what_led_into_it():
    expected = TapedAnswer(7, quiet(3)[-LEAD_IN:] + b"yes", LEAD_IN, hung_up=True)
    assert taped(*HEARD, ("caller", "{"), YES, ("caller", STOP)) == expected


@pytest.mark.parametrize(
    "messages",
    [
        [("ori", READ_BACK), YES],
        [("ori", READ_BACK), ("ori", CLEAR), ("caller", READ_BACK), YES],
        [("ori", mark("abc")), ("caller", mark("abc")), YES],
        [*HEARD, YES, ("ori", media(b"You're booked"))],
        [*HEARD, YES, ("caller", KEY)],
        [*HEARD, YES, ("caller", media(quiet(30)))],
    ],
    ids=["unfinished", "cut", "another line", "replied to", "keyed", "too long"],
)
def test_nothing_else_is(messages):
    assert taped(*messages) is None


def test_a_tape_is_heard_once_and_not_at_all_if_its_own_worker_lived():
    answer = taped(*HEARD, YES)
    assert unanswered.leave(answer)
    assert [unanswered.take(7), unanswered.take(7)] == [answer, None]
    assert not unanswered.leave(answer)


async def test_the_relay_hands_on_an_answer_that_the_worker_died_during(monkeypatch):
    inbox, handed_on = asyncio.Queue(), []
    monkeypatch.setattr(relay, "have_heard", lambda *args: handed_on.append(args))

    def from_twilio(*texts):
        for text in texts:
            inbox.put_nowait({"type": "websocket.receive", "text": text})

    async def worker(socket):
        await socket.recv()
        await socket.send(READ_BACK)
        await socket.recv()
        await socket.recv()
        socket.transport.abort()

    async def to_twilio(message):
        if message["type"] == "websocket.send":
            from_twilio(message["text"], media(b"ye"))

    async def pass_through(*args, real=relay._pass_through):
        code = await real(*args)
        from_twilio(media(b"s"), STOP)
        return code

    monkeypatch.setattr(relay, "_pass_through", pass_through)
    async with serve(worker, "127.0.0.1", 0) as server:
        slot = Slot(f"127.0.0.1:{server.sockets[0].getsockname()[1]}", "slot", "CA1")
        inbox.put_nowait({"type": "websocket.connect"})
        start = {"callSid": "CA1", "customParameters": {"token": slot.token()}}
        from_twilio(json.dumps({"event": "start", "start": start}))
        await relay.relay({}, inbox.get, to_twilio)
    assert handed_on == [(TapedAnswer(7, b"yes", 0, hung_up=True), "CA1")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("quiet_s", "hung_up", "marked_s", "counts"),
    [(1, False, 0.5, True), (0, True, 0.5, True), (3, False, 3.5, False), (0, False, 0.5, None)],
    ids=["finished", "hung up", "over the read-back", "still talking"],
)
async def test_a_taped_yes_counts_as_a_live_one_would(quiet_s, hung_up, marked_s, counts):
    audio = quiet(1) + spoken("Yes, that's correct.") + quiet(quiet_s)
    said = await playback.hear(TapedAnswer(7, audio, round(marked_s * PHONE_RATE), hung_up))
    assert (said and said.heard_to_end) is counts
    assert said is None or said.text.startswith("Yes")


@pytest.mark.slow
async def test_a_silent_tape_says_nothing():
    assert await playback.hear(TapedAnswer(7, quiet(3), PHONE_RATE, hung_up=True)) is None
