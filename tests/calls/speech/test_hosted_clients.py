"""Each hosted service's client against its stand-in."""

import asyncio
import json
from contextlib import AsyncExitStack

import numpy as np
import pytest
from pipecat.frames.frames import InterruptionFrame, TTSSpeakFrame

from calls.benchmarks.harness.speech_service import VOICE_HZ
from calls.models import SpeechService
from calls.speech import hosted, listeners
from calls.speech.codec import to_samples
from calls.speech.transcript import Hints
from calls.voice import speaking
from calls.voice.frames import LineFrame
from calls.voice.speaking import Voice
from tests.calls.speech.hosted_line import PATIENCE_S, RATE, eventually, line_through
from tests.standins.speech import STAND_INS

ASKED = ["cartesia", "elevenlabs", "sarvam"]
HEARERS = ["deepgram", "flux", *ASKED]
SPEAKERS = ["deepgram", *ASKED, "murf"]
PIPER = b"\1\0" * 800


@pytest.fixture
async def connect(settings, monkeypatch):
    """A stand-in, and a line through a client of it that has been set up as for a call."""
    monkeypatch.setattr(listeners, "CONNECT_WAIT_S", PATIENCE_S)
    monkeypatch.setattr(speaking, "rendered", lambda *_, **__: PIPER)
    # Deepgram's client waits some seconds before it reconnects.
    monkeypatch.setattr("pipecat.services.deepgram.stt.exponential_backoff_time", lambda _: 0)

    async def connect(job, provider, *, terms=(), rate=RATE, refuse_with=None, **fields):
        service = STAND_INS[provider](refuse_with=refuse_with)
        await opened.enter_async_context(service.running())
        settings.ORI_SPEECH_URLS = service.addresses
        fields = {"api_key": service.api_key, "voice": "a-voice", **fields}
        chosen = SpeechService(job=job, provider=provider, **fields)
        if job == "hearing":
            stages = [hosted._listener(chosen, list(terms))]
        else:
            stages = [hosted._voice(chosen), Voice("piper", rate)]
        line = await opened.enter_async_context(line_through(*stages, rate=rate))
        await line.feed(1)
        return service, line

    async with AsyncExitStack() as opened:
        yield connect


async def reconnected(service, line):
    await eventually(lambda: len(service.links) == 2 and line.service._open_socket())
    await eventually(lambda: line.service._open_socket() not in (None, line.service._socket))
    await line.feed(1)


@pytest.mark.parametrize("rate", [8000, 16000])
@pytest.mark.parametrize("provider", HEARERS)
async def test_each_turn_is_heard_from_its_first_sound(connect, provider, rate):
    service, line = await connect("hearing", provider, rate=rate)
    for words in "My sink is leaking. It is bad.", "David Miller.":
        service.transcripts.append(words)
        await line.speak(0.5)
        assert await line.heard() == words
    assert np.count_nonzero(to_samples(bytes(service.audio))) == rate
    assert not line.errors


@pytest.mark.parametrize("provider", HEARERS)
async def test_a_yes_that_arrives_after_its_but_was_spoken_is_not_the_whole(connect, provider):
    service, line = await connect("hearing", provider)
    service.transcripts += ["Yes.", "But not Tuesday."]
    service.flowing.clear()
    await line.speak()
    await line.feed(0.3)
    await line.speak(goes_on=True)
    await line.feed(0.5)
    await eventually(lambda: not service.transcripts)

    # The words are asked for after every single result, as if the next were slow to follow.
    words, line.words = line.words, type(line.words)()
    line.results.clear()
    service.flowing.set()
    await eventually(lambda: "Tuesday" in "".join(each.text for each in line.results))
    await eventually(lambda: line.results[-1].is_all)
    whole = asyncio.create_task(words.whole())
    for result in line.results:
        words.add(result)
        await asyncio.sleep(0)
    assert await whole == "Yes. But not Tuesday."


@pytest.mark.parametrize("provider", HEARERS)
async def test_a_late_yes_is_no_answer_to_the_next_question(connect, provider):
    service, line = await connect("hearing", provider)
    service.transcripts += ["Yes.", "What was that?"]
    service.flowing.clear()
    await line.speak()
    await line.feed(1)
    await line.speak()
    service.flowing.set()
    assert await line.heard() == "What was that?"


@pytest.mark.parametrize("provider", HEARERS)
async def test_a_cough_after_an_answer_does_not_hold_it_up(connect, provider):
    service, line = await connect("hearing", provider)
    service.transcripts += ["No."]
    await line.speak()
    await line.feed(0.3)
    await line.speak(goes_on=True)
    assert await line.heard(silence_s=1.5) == "No."


async def test_deepgram_need_not_answer_finalize(connect):
    service, line = await connect("hearing", "deepgram")
    service.transcripts, service.answers_finalize = ["Yes."], False
    await line.speak()
    assert await line.heard() == "Yes."


async def test_flux_holds_a_turn_open_through_a_pause(connect):
    service, line = await connect("hearing", "flux")
    service.transcripts += ["It's four one six, five five five."]
    await line.speak()
    await line.feed(0.1)
    await line.speak(goes_on=True)
    assert await line.heard() == "It's four one six, five five five."


async def test_parts_of_words_from_cartesia_are_joined_as_they_are(connect):
    service, line = await connect("hearing", "cartesia", model="ink-2")
    service.transcripts += ["Forty two Maple Avenue."]
    await line.speak()
    assert await line.heard() == "Forty two Maple Avenue."


async def test_a_commit_that_elevenlabs_makes_unasked_is_not_taken_for_its_answer(connect):
    service, line = await connect("hearing", "elevenlabs")
    service.transcripts += ["Yes.", "But not Tuesday."]
    await line.feed(service.LONGEST_COMMIT_S - 1.5)
    service.flowing.clear()
    await line.speak(1)
    await line.feed(0.1)
    service.flowing.set()
    assert await line.heard() == ""


@pytest.mark.parametrize("provider", HEARERS)
async def test_a_dropped_socket_costs_one_utterance_and_never_half_of_it(connect, provider):
    service, line = await connect("hearing", provider)
    service.transcripts += ["Yes."]
    await line.speak()
    assert await line.heard() == "Yes."

    async def drop():
        service.links[0].break_off()
        await reconnected(service, line)

    service.recognise = lambda _: "Tuesday."
    await line.speak(goes_on=True, meanwhile=drop)
    assert await line.heard(silence_s=1) == ""
    service.recognise = lambda _: "Still here."
    await line.speak()
    assert await line.heard() == "Still here."
    assert line.service.is_usable


@pytest.mark.parametrize("provider", ASKED)
async def test_a_request_that_goes_unanswered_does_not_put_later_ones_out_of_step(
    connect, provider
):
    service, line = await connect("hearing", provider)
    service.links[0].send = lambda *_: None
    await line.speak()
    socket = line.service._socket
    assert await line.heard(silence_s=listeners.OVERDUE_S + 0.2) == ""
    await eventually(lambda: line.service._open_socket() not in (None, socket))
    await line.feed(1)
    service.recognise = lambda _: "Hello?"
    await line.speak()
    assert await line.heard() == "Hello?"


async def test_a_service_that_does_not_pick_up_does_not_hold_the_greeting(connect, monkeypatch):
    monkeypatch.setattr(listeners, "CONNECT_WAIT_S", 0)
    monkeypatch.setattr("pipecat.services.deepgram.stt.exponential_backoff_time", lambda _: 3600)
    _, line = await connect("hearing", "deepgram", refuse_with=503)
    await line.speak()
    assert await line.heard() == ""


@pytest.mark.parametrize(
    ("provider", "model", "language", "expected"),
    [
        ("deepgram", "", "en", {"language": ["en"], "keyterm": ["Ajax", "sump & pump"]}),
        ("deepgram", "nova-2-phonecall", "en", {"keywords": ["Ajax", "sump & pump"]}),
        ("deepgram", "", "hi", {"language": ["hi"]}),
        ("flux", "", "en", {"model": ["flux-general-en"], "keyterm": ["Ajax", "sump & pump"]}),
        ("flux", "", "hi", {"model": ["flux-general-multi"], "language_hint": ["hi"]}),
        ("cartesia", "ink-2", "en", {"language": ["en"], "keyterm": ["Ajax", "sump & pump"]}),
        ("cartesia", "", "hi", {"language": ["hi"]}),
        ("elevenlabs", "", "en", {"language_code": ["eng"], "keyterms": ["Ajax", "sump & pump"]}),
        ("elevenlabs", "", "hi", {"language_code": ["hin"]}),
        ("sarvam", "", "en", {"keyterms": [json.dumps(["Ajax", "sump & pump"])]}),
        ("sarvam", "saaras:v3", "en", {"language_code": ["en-IN"], "keyterms": []}),
        ("sarvam", "", "hi", {"language_code": ["hi-IN"]}),
    ],
)
async def test_the_language_and_keyterms_are_passed(connect, provider, model, language, expected):
    terms = ["Ajax", "sump & pump"] if language == "en" else []
    service, _ = await connect("hearing", provider, model=model, language=language, terms=terms)
    [(_, query)] = service.requests
    assert {name: query.getlist(name) for name in expected} == expected
    assert service.links


@pytest.mark.parametrize("provider", HEARERS)
async def test_no_vocabulary_is_so_large_that_the_call_is_refused(connect, provider):
    jobs = [f"{'long ' * (each % 7)}job {each}" for each in range(500)]
    terms = hosted.keyterms(Hints({"job": jobs, "address": ["Ajax", " ", "Ajax"]}))
    service, _ = await connect("hearing", provider, terms=terms)
    assert service.links and terms[:2] == ["job 0", "Ajax"] and len(set(terms)) == len(terms) > 20


@pytest.mark.parametrize("rate", [8000, 16000])
@pytest.mark.parametrize("provider", SPEAKERS)
async def test_each_line_plays_whole_at_its_own_speed_before_its_mark(connect, provider, rate):
    service, line = await connect("speaking", provider, rate=rate)
    lines = ["That's David Miller, on Tuesday. Is that right?", "You are booked for Tuesday."]
    for text in lines:
        samples = to_samples(await line.say(text))
        seconds = len(samples) / rate
        assert seconds == pytest.approx(len(text) * service.seconds_per_character, abs=0.002)
        assert np.abs(np.fft.rfft(samples)).argmax() / seconds == pytest.approx(VOICE_HZ, abs=5)
    assert service.spoken == lines
    assert not line.errors


@pytest.mark.parametrize("provider", SPEAKERS)
async def test_a_line_that_breaks_off_is_said_whole_before_its_mark(connect, provider):
    service, line = await connect("speaking", provider)
    service.broken_lines = 1
    assert (await line.say("That's Tuesday at ten.")).endswith(PIPER)


@pytest.mark.parametrize("provider", SPEAKERS)
async def test_the_voice_goes_on_after_it_is_interrupted(connect, provider):
    service, line = await connect("speaking", provider)
    await line.worker.queue_frames([TTSSpeakFrame("Hello there."), LineFrame("Hello there.", "a")])
    await eventually(lambda: line.marks)
    await line.worker.queue_frame(InterruptionFrame())
    await line.feed(0.1)
    assert len(await line.say("Go ahead.")) / 2 / RATE == pytest.approx(0.09, abs=0.002)
    assert service.spoken[-1] == "Go ahead."


@pytest.mark.parametrize("provider", [*ASKED, "murf"])
async def test_a_hindi_line_is_asked_for_in_hindi_and_in_the_chosen_voice(connect, provider):
    service, line = await connect("speaking", provider, language="hi")
    await line.say("नमस्ते।")
    [(path, query)] = service.requests
    asked = json.dumps([path, query.dict(), getattr(service, "voice_settings", {})])
    assert "a-voice" in asked and ('"hi"' in asked or '"hi-IN"' in asked)
    assert service.spoken == ["नमस्ते।"]


@pytest.mark.parametrize(
    ("job", "provider"),
    [*(("hearing", each) for each in HEARERS), *(("speaking", each) for each in SPEAKERS)],
)
async def test_a_refused_key_is_reported_without_the_key(connect, job, provider):
    _, line = await connect(job, provider, api_key="a-revoked-key")
    await eventually(lambda: line.errors and not line.service.is_usable)
    assert "401" in line.errors[0] and "a-revoked-key" not in " ".join(line.errors)
