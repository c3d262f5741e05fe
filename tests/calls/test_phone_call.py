"""Spoken calls, in real time, through the running stack."""

# ruff: noqa: F811

import json
import os
import signal

import pytest
import soundfile
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import connect

from calls.simulation.phone import quiet
from calls.speech.codec import PHONE_RATE, mulaw_decode
from calls.speech.recogniser import recogniser
from ori.language.phones import spoken_digits
from ori.ops.embedded.daemon import wait_for
from tests.calls.live_calls import (  # noqa: F401
    ANSWERS,
    OWNER,
    answer_until,
    appointments,
    asking,
    carrier,
    configure,
    cough,
    deepgram,
    dial,
    ended,
    events,
    stack,
    texts,
    turns,
    twilio,
)

pytestmark = pytest.mark.slow


@pytest.mark.smoke
def test_a_spoken_call_books_one_appointment_and_sends_two_texts(stack, twilio, dial):
    call = dial()
    answer_until(stack, call, lambda: appointments(stack, call))
    while call.await_line() and not call.ended:
        call.say(quiet(0.5), ANSWERS["other"])

    (appointment,) = appointments(stack, call)
    assert appointment["name"] == "David Miller"
    assert appointment["address"].startswith("42 Maple Avenue")
    assert appointment["phone"] == call.form["From"]
    assert ended(stack, call)["disposition"] == "booked"
    call.wait(lambda: len(twilio.messages) >= 2)
    assert sorted(text["To"] for text in twilio.messages) == [OWNER, call.form["From"]]

    spoken = [turn for turn in turns(stack, call) if turn["said"] and not turn["interrupted"]]
    assert call.lines_heard == len(spoken), "the goodbye was cut short"
    for turn in (turn for turn in spoken if turn["heard"]):
        assert turn["stage_ms"]["recognition"] and turn["stage_ms"]["dialogue"]
        assert turn["latency_ms"] == sum(turn["stage_ms"].values())
    greeting = recogniser().transcribe(mulaw_decode(call.audio[: 8 * PHONE_RATE]), PHONE_RATE).text
    assert "automated assistant" in greeting.lower()
    assert not call.announcements


def test_a_yes_over_the_read_back_stops_it_and_books_nothing(stack, dial):
    call = dial()
    answer_until(stack, call, lambda: asking(stack, call) == "confirm")
    read_back, clears = len(turns(stack, call)) - 1, call.clears

    call.say("Yes that's fine please go ahead and book it.")
    call.wait(lambda: any(turn["said"] for turn in turns(stack, call)[read_back + 1 :]))
    call.hang_up()

    assert call.clears > clears
    assert turns(stack, call)[read_back]["interrupted"]
    assert turns(stack, call)[read_back + 1]["heard_to_end"] is False
    assert ended(stack, call)["result"]["name"] == "David Miller"
    assert not appointments(stack, call)


def test_a_cough_a_pause_in_a_number_and_the_keypad(stack, dial):
    call = dial()
    call.say("My name is David Miller and my kitchen sink is leaking.")
    call.wait(lambda: call.is_playing)
    call.say(cough())
    assert call.await_line()
    assert not call.clears

    call.say("My number is four one six,", quiet(1.2), "five five five, zero one seven eight.")
    assert call.await_line()
    heard = [turn["heard"] for turn in turns(stack, call) if turn["heard"]]
    assert len(heard) == 2
    assert spoken_digits(heard[1]).startswith("416555")

    call.press("4165550179#")
    call.wait(lambda: any(turn["heard"] == "4165550179" for turn in turns(stack, call)))


def test_what_is_said_just_before_hanging_up_is_kept_and_recorded(stack, twilio, dial, configure):
    configure("record_calls", True)
    call = dial()
    call.say("There is a strong smell of gas in my basement.", quiet(0.1))
    call.hang_up()

    assert ended(stack, call)["disposition"] == "emergency"
    call.wait(lambda: texts(twilio, OWNER) and ended(stack, call)["recording"])
    stereo, rate = soundfile.read(
        stack.home / "media" / ended(stack, call)["recording"], dtype="int16"
    )
    caller, ori = (recogniser().transcribe(side.tobytes(), rate).text.lower() for side in stereo.T)
    assert "gas" in caller and "recorded" not in caller
    assert "recorded" in ori and "gas" not in ori


def test_a_transfer_that_meets_voicemail_returns_and_a_take_over_connects(
    stack, twilio, carrier, dial
):
    colleague = "+14165550111"
    carrier.phones = {OWNER: "voicemail", colleague: "accepts"}
    call = dial()
    call.say("Can I speak to a real person please?")
    assert call.await_line() and call.await_line()
    assert call.rung == [OWNER] and not call.talking_to
    assert "TransferFailed" in events(stack, call)
    call.wait(lambda: texts(twilio, OWNER))

    stack.evaluate(f"""
        from calls.voice.dispatch import take_over
        take_over(Call.objects.get(carrier_sid="{call.sid}"), number="{colleague}")
    """)
    call.wait(lambda: call.talking_to == colleague)
    call.hang_up()
    assert ended(stack, call)["disposition"] == "transferred"


def test_a_call_that_reaches_its_limit_ends_with_a_goodbye(stack, dial, configure):
    configure("max_call_minutes", 0)
    call = dial()
    assert call.await_line()
    call.wait(lambda: call.ended)
    assert "TimeUp" in events(stack, call)
    assert ended(stack, call) and not call.rung


def test_a_stream_token_opens_one_stream_for_one_call(stack, dial):
    call = dial()
    start = call.start["start"]
    for opening in (start, {**start, "callSid": "CA-another"}, {**start, "customParameters": {}}):
        with connect(f"ws://localhost:{stack.port}/twilio/voice/media", proxy=None) as socket:
            socket.send(json.dumps({**call.start, "start": opening}))
            with pytest.raises(ConnectionClosedError):
                socket.recv(60)
    call.say(ANSWERS["job"])
    assert call.await_line()


@pytest.fixture
def hosted(stack, deepgram):
    stack.evaluate(f"""
        for job in ("hearing", "speaking"):
            SpeechService.objects.create(
                tenant=Tenant.objects.get(slug="demo-plumbing"),
                job=job, provider="deepgram", api_key="{deepgram.api_key}",
            )
    """)
    yield deepgram
    stack.rows("DELETE FROM calls_speechservice")


def test_hosted_speech_is_used_and_the_local_models_stand_in_for_it(stack, dial, hosted):
    hosted.transcripts.append("My toilet is blocked.")
    call = dial()
    call.say("My kitchen sink is leaking")
    assert call.await_line()
    assert "My toilet is blocked." in [turn["heard"].strip() for turn in turns(stack, call)]
    assert " ".join(hosted.spoken) == " ".join(t["said"] for t in turns(stack, call) if t["said"])
    call.hang_up()

    hosted.refuse_with = 402
    call = dial()
    assert len(call.audio) > 2 * PHONE_RATE
    call.say("My kitchen sink is leaking")
    assert call.await_line()
    assert any("sink" in turn["heard"] for turn in turns(stack, call))


def test_an_exception_in_the_dialogue_hands_the_caller_to_a_person(stack, carrier, dial):
    carrier.phones = {OWNER: "accepts"}
    call = dial()
    stack.rows("ALTER TABLE calls_turn ADD CHECK (heard <> '77')")
    call.press("77#")
    call.wait(lambda: call.talking_to == OWNER)
    call.hang_up()
    assert ended(stack, call)["trouble"] == "line_lost"


def test_a_full_worker_sends_callers_to_voicemail_until_a_slot_comes_back(stack, twilio, dial):
    busy = [dial(answered=False), dial(answered=False)]
    busy[0].wait(lambda: all(each.start for each in busy))
    call = dial(answered=False, voicemail=b"RIFF a message")
    call.wait(lambda: call.ended and ended(stack, call)["voicemail"])
    assert call.rung == [OWNER] and not call.start
    assert (stack.home / "media" / ended(stack, call)["voicemail"]).read_bytes() == call.voicemail
    call.wait(lambda: any("Voicemail from" in text for text in texts(twilio, OWNER)))


def test_a_worker_that_freezes_mid_call_or_before_it_leaves_nobody_in_silence(stack, carrier, dial):
    carrier.phones = {OWNER: "accepts"}
    during = dial()
    os.kill(stack.pid("voice"), signal.SIGSTOP)
    try:
        before = dial(answered=False)
        during.wait(lambda: during.talking_to and before.talking_to)
    finally:
        os.kill(stack.pid("voice"), signal.SIGCONT)


def test_a_worker_told_to_stop_takes_no_new_call_and_lets_its_own_finish(stack, carrier, dial):
    carrier.phones = {OWNER: "accepts"}
    call, worker = dial(), stack.pid("voice")
    drain(stack, worker)
    late = dial(answered=False)
    late.wait(lambda: late.talking_to == OWNER)
    call.say(ANSWERS["job"])
    assert call.await_line()
    call.hang_up()
    assert not call.rung and not ended(stack, call)["trouble"]
    call.wait(lambda: stack.pid("voice") != worker)


@pytest.mark.parametrize(
    ("draining", "how"),
    [(False, signal.SIGINT), (True, signal.SIGTERM), (True, None), (False, signal.SIGKILL)],
    ids=["interrupted", "told twice", "out of time", "killed"],
)
def test_a_worker_that_ends_mid_call_leaves_the_caller_with_a_person(
    stack, carrier, dial, draining, how
):
    carrier.phones = {OWNER: "accepts"}
    call, worker = dial(), stack.pid("voice")
    if draining:
        drain(stack, worker)
    if how:
        os.kill(worker, how)
    call.wait(lambda: call.talking_to == OWNER or call.ended)
    assert "Please hold" in call.announcements[0]
    assert ("Silence" in events(stack, call)) == (how is None)


@pytest.mark.parametrize("ending", ["hangs up", "worker killed"])
def test_a_yes_books_though_the_call_ends_in_the_same_instant(stack, carrier, dial, ending):
    carrier.phones = {OWNER: "accepts"}
    call, worker = dial(), stack.pid("voice")
    answer_until(stack, call, lambda: asking(stack, call) == "confirm")
    assert call.await_line()

    call.say(quiet(0.3), ANSWERS["confirm"])
    call.hang_up() if ending == "hangs up" else os.kill(worker, signal.SIGKILL)

    assert wait_for(lambda: "Booked" in events(stack, call), 240)
    assert len(appointments(stack, call)) == 1


def drain(stack, worker):
    earlier = stack.output.count("Draining")
    os.kill(worker, signal.SIGTERM)
    assert wait_for(lambda: stack.output.count("Draining") > earlier, 30)
