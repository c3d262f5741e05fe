"""Whole spoken calls through each hosted service's stand-in, as slow as the service can be."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass

import numpy as np
import pytest
from pipecat.services import stt_latency

from calls.benchmarks.harness.hosted import Script
from calls.benchmarks.harness.people import Answer, Person, fictional_number
from calls.benchmarks.harness.speech_service import VOICE_HZ
from calls.models import Call, SpeechService, Turn
from calls.simulation.impairments import CLEAN
from calls.simulation.phone import CALLER_VOICE, FRAME_S, quiet, sid
from calls.speech.codec import PHONE_RATE, mulaw_decode, to_samples
from calls.voice.hearing import Hearing
from calls.voice.threads import with_database
from calls.voice.turn_taking import Progress
from tests.calls.voice.lockstep import Lockstep
from tests.standins.speech import STAND_INS

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]

SLOWEST_S = {
    "deepgram": stt_latency.DEEPGRAM_TTFS_P99,
    "flux": 0,  # Its delay is the silence that it waits for.
    "cartesia": stt_latency.CARTESIA_TTFS_P99,
    "elevenlabs": stt_latency.ELEVENLABS_REALTIME_TTFS_P99,
    "sarvam": stt_latency.SARVAM_TTFS_P99,
}


class HostedCall(Lockstep):
    """A service hears in real time, so the line runs at that pace while the caller has the turn."""

    async def _ori_has_caught_up(self):
        await super()._ori_has_caught_up()
        if self._floor.utterance:
            await asyncio.sleep(FRAME_S)

    def _is_thinking(self):
        line = self._floor.line
        rendering = line.progress is Progress.PLAYING and line.mark != self._last_mark
        behind = self._floor.now < (self._chunk - 1) * FRAME_S
        return self.call_records.is_busy or rendering or behind

    async def reply(self, answer):
        await self.speak(quiet(answer.pause_s).join(answer.clips))
        await self.until(lambda: self.is_playing)


@dataclass
class Caller:
    """Someone whose every line the stand-ins know."""

    script: Script

    def answer(self, *question):
        return self.rehearsed(Person(0).answer(*question))

    def says(self, *pieces, pause_s=0):
        return self.rehearsed(Answer(pieces, CALLER_VOICE, pause_s))

    def rehearsed(self, answer):
        self.script.learn(answer)
        return answer


@pytest.fixture
def caller():
    return Caller(Script())


@pytest.fixture
def call(plumbing):
    yield Call.objects.create(
        tenant=plumbing,
        channel=Call.Channel.PHONE,
        stage=Call.Stage.ORI,
        carrier_sid=sid("CA"),
        caller_number=fictional_number(0),
    )
    print(*Turn.objects.order_by("id").values_list("heard", "said"), sep="\n")


@pytest.fixture
def whispered(monkeypatch):
    """What the local recogniser made out."""
    texts, transcribe = [], Hearing._transcribe

    def watched(*arguments):
        words = transcribe(*arguments)
        texts.extend([words.text] if words.text else [])
        return words

    monkeypatch.setattr(Hearing, "_transcribe", watched)
    return texts


@pytest.fixture
async def hire(plumbing, caller, settings):
    async def hire(job, provider):
        service = STAND_INS[provider](
            recognise=caller.script.recognise, hearing_delay_s=SLOWEST_S.get(provider, 0)
        )
        await running.enter_async_context(service.running())
        name = f"{provider}_{job}"
        settings.ORI_SPEECH_URLS = {**settings.ORI_SPEECH_URLS, name: service.addresses[name]}
        fields = {"job": job, "provider": provider, "api_key": service.api_key, "voice": "a-voice"}
        await with_database(SpeechService.objects.create, tenant=plumbing, **fields)
        return service

    async with AsyncExitStack() as running:
        yield hire


async def turns(call, field):
    spoken = Turn.objects.filter(call=call).exclude(**{field: ""}).order_by("id")
    return await with_database(list, spoken.values_list(field, flat=True))


def pitch_hz(mulaw):
    samples = to_samples(mulaw_decode(bytes(mulaw)))
    return np.abs(np.fft.rfft(samples)).argmax() * PHONE_RATE / len(samples)


@pytest.mark.parametrize(
    ("ears", "mouth"),
    [
        ("deepgram", "deepgram"),
        ("cartesia", "cartesia"),
        ("elevenlabs", "elevenlabs"),
        ("sarvam", "sarvam"),
        ("flux", "murf"),
    ],
)
async def test_a_yes_with_a_but_does_not_book_and_a_plain_yes_does(call, caller, hire, ears, mouth):
    await hire("hearing", ears)
    voice = await hire("speaking", mouth)
    async with HostedCall(call.pk, CLEAN) as phone:
        assert pitch_hz(phone.audio) == pytest.approx(VOICE_HZ, abs=10)
        await phone.answer(caller, until=lambda _: phone.call_records.asking == "confirm")
        await phone.until(lambda: not phone.is_playing)

        await phone.reply(caller.says("Yes.", "But not on that day.", pause_s=0.45))
        assert (await turns(call, "heard"))[-1] == "Yes. But not on that day."
        await with_database(call.refresh_from_db)
        assert call.disposition != "booked"

        await phone.until(lambda: not phone.is_playing)
        call = await phone.answer(caller, until=lambda call: call.disposition == "booked")
    assert call.disposition == "booked" and all(Person(0).fields_right(call.result))
    assert voice.spoken == await turns(call, "said")


async def test_whisper_stands_in_only_until_a_service_recovers(call, caller, hire, whispered):
    service = await hire("hearing", "cartesia")
    async with HostedCall(call.pk, CLEAN) as phone:
        leak = caller.says("My kitchen sink is leaking.").clips[0]
        await phone.speak(leak[: len(leak) // 2])
        service.links[0].send({"type": "error", "message": "Try again."})
        await phone.speak(leak[len(leak) // 2 :])
        await phone.hear_out()
        assert "sink" in whispered.pop()
        await phone.reply(caller.says("My name is David Miller."))
    assert (await turns(call, "heard"))[-1] == "My name is David Miller."
    assert not any("Miller" in text for text in whispered)


@pytest.mark.parametrize("ears", ["flux", "sarvam"])
async def test_words_said_while_hanging_up_reach_the_service(call, caller, hire, whispered, ears):
    await hire("hearing", ears)
    async with HostedCall(call.pk, CLEAN) as phone:
        await phone.speak(caller.says("I can smell gas.").clips[0])
    assert await turns(call, "heard") == ["I can smell gas."] and not whispered
