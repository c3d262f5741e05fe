import asyncio

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from pipecat.frames.frames import (
    ErrorFrame,
    InputAudioRawFrame,
    TranscriptionFrame,
    TTSAudioRawFrame,
    TTSSpeakFrame,
    VADUserStoppedSpeakingFrame,
)
from pipecat.pipeline.worker import PipelineParams
from pipecat.tests.utils import SleepFrame, run_test

from calls.rig.deepgram import Deepgram
from calls.speech.hosted import hosted_stt, hosted_tts
from calls.speech.models import SpeechService
from tenants.scope import across_tenants

SOUND = bytes(range(256)) * 10


@pytest.fixture
def deepgram(settings):
    with asyncio.Runner() as runner:
        standin = Deepgram()
        server = standin.running()
        runner.run(server.__aenter__())
        settings.ORI_SPEECH_URLS = dict.fromkeys(
            ["deepgram_hearing", "deepgram_speaking"], standin.url
        )
        standin.run = lambda service, *frames, until: runner.run(_run(service, frames, until))
        yield standin
        runner.run(server.__aexit__(None, None, None))


async def _run(service, frames, until):
    """Feed the frames again and again, as a call would, until one of the awaited kind comes out."""
    came = []
    service.add_event_handler("on_after_push_frame", lambda _, frame: came.append(frame))

    def feed():
        yield from (frame() for frame in frames)
        for _ in range(200):
            yield SleepFrame(0.1)
            if any(isinstance(frame, until) for frame in came):
                return
            if until is TranscriptionFrame:
                yield from (frame() for frame in frames)

    down, up = await run_test(
        service,
        frames_to_send=feed(),
        pipeline_params=PipelineParams(audio_in_sample_rate=8000, audio_out_sample_rate=8000),
        start_timeout=30,
    )
    return [frame for frame in [*down, *up, *came] if isinstance(frame, until)]


def choose(tenant, job, provider="deepgram", **fields):
    fields.setdefault("api_key", Deepgram.api_key)
    return SpeechService.objects.create(tenant=tenant, job=job, provider=provider, **fields)


def sound():
    return InputAudioRawFrame(SOUND, 8000, 1)


def test_deepgram_hears_the_callers_audio(plumbing, deepgram):
    choose(plumbing, "hearing", model="nova-2-phonecall")
    deepgram.transcripts = ["My sink is leaking."]

    heard = deepgram.run(
        hosted_stt(plumbing), sound, VADUserStoppedSpeakingFrame, until=TranscriptionFrame
    )

    assert heard[0].text == "My sink is leaking."
    assert deepgram.audio.startswith(SOUND)
    [(path, query)] = deepgram.requests
    assert (path, query["model"], query["sample_rate"]) == (
        "/v1/listen",
        "nova-2-phonecall",
        "8000",
    )


def test_hearing_resumes_after_deepgram_drops_the_socket(plumbing, deepgram):
    choose(plumbing, "hearing")
    deepgram.transcripts, deepgram.drops = ["Still here."], 1

    heard = deepgram.run(
        hosted_stt(plumbing), sound, VADUserStoppedSpeakingFrame, until=TranscriptionFrame
    )

    assert heard[0].text == "Still here."
    assert len(deepgram.requests) == 2


def test_deepgram_speaks_in_the_chosen_voice(plumbing, deepgram):
    choose(plumbing, "speaking", voice="aura-2-thalia-en")

    audio = deepgram.run(
        hosted_tts(plumbing), lambda: TTSSpeakFrame("You are booked."), until=TTSAudioRawFrame
    )

    assert deepgram.spoken == ["You are booked."]
    assert {frame.sample_rate for frame in audio} == {8000}
    assert deepgram.requests[0][1]["model"] == "aura-2-thalia-en"


@pytest.mark.parametrize(("job", "build"), [("hearing", hosted_stt), ("speaking", hosted_tts)])
@pytest.mark.parametrize("status", [401, 402, 429])
def test_a_refusal_reaches_the_pipeline_without_the_key(plumbing, deepgram, job, build, status):
    key = "a-revoked-key" if status == 401 else deepgram.api_key
    choose(plumbing, job, api_key=key)
    deepgram.refuse_with = status

    errors = deepgram.run(build(plumbing), sound, until=ErrorFrame)

    assert str(status) in errors[0].error
    assert key not in errors[0].error


@pytest.mark.parametrize("provider", SpeechService.Provider.values)
def test_every_provider_builds_for_both_jobs(plumbing, provider):
    choose(plumbing, "hearing", provider, model="saaras:v3" if provider == "sarvam" else "a-model")
    choose(plumbing, "speaking", provider, voice="a-voice")

    for service in hosted_stt(plumbing), hosted_tts(plumbing):
        assert type(service).__name__.lower().startswith(provider)


def test_speech_stays_local_unless_this_business_has_switched_a_service_on(plumbing, rival):
    choose(plumbing, "hearing", enabled=False)
    with across_tenants():
        choose(rival, "speaking")
        assert hosted_stt(plumbing) is None
        assert hosted_tts(plumbing) is None


def test_the_key_is_encrypted_at_rest(plumbing):
    choose(plumbing, "hearing")
    with connection.cursor() as cursor:
        cursor.execute("SELECT api_key FROM calls_speechservice")
        assert Deepgram.api_key not in cursor.fetchone()[0]


@pytest.mark.parametrize("voice", ["", "../../v1/user", "a&model=b"])
def test_a_missing_or_unsafe_voice_is_refused(plumbing, voice):
    service = SpeechService(
        tenant=plumbing, job="speaking", provider="elevenlabs", api_key="key", voice=voice
    )
    with pytest.raises(ValidationError, match="voice"):
        service.full_clean()
