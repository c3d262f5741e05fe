import pytest
from django.core.exceptions import ValidationError
from django.db import connection

from calls.benchmarks.harness.deepgram import Deepgram
from calls.models import SpeechService
from calls.speech.hosted import hosted_stt, hosted_tts
from calls.speech.transcript import Hints
from tenants.scope import across_tenants


def choose(tenant, job, provider="deepgram", **fields):
    fields.setdefault("api_key", Deepgram.api_key)
    return SpeechService.objects.create(tenant=tenant, job=job, provider=provider, **fields)


@pytest.mark.parametrize(("job", "build"), [("hearing", hosted_stt), ("speaking", hosted_tts)])
@pytest.mark.parametrize("provider", SpeechService.Provider.values)
def test_a_service_is_accepted_for_just_the_jobs_that_it_does(plumbing, provider, job, build):
    chosen = choose(plumbing, job, provider, voice="a-voice")
    if (provider, job) in [("flux", "speaking"), ("murf", "hearing")]:
        with pytest.raises(ValidationError, match="only"):
            chosen.clean()
        assert build(plumbing) is None
    else:
        chosen.clean()
        assert provider in type(build(plumbing)).__name__.lower()


def test_a_flux_model_under_plain_deepgram_is_pointed_to_its_own_entry():
    with pytest.raises(ValidationError, match="Choose Deepgram Flux"):
        SpeechService(job="hearing", provider="deepgram", model="flux-general-en").clean()


def test_keyterms_are_for_reception_alone(plumbing):
    hints = Hints({"job": ["sump pump"]})
    for language, terms in ("en", ["sump pump"]), ("hi", None):
        choose(plumbing, "hearing", language=language)
        assert hosted_stt(plumbing, language, hints)._settings.keyterm == terms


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
