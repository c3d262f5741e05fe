from kombu.exceptions import OperationalError
from redis import Redis

from calls.loads.rounds import start_round
from calls.models import Negotiation, SpeechService
from calls.speech.hindi_setup import NO_RECOGNISER, fetch_hindi_speech
from calls.studio.own_calls import missing_speech
from calls.studio.tickets import Ticket
from calls.voice import slots
from tests.calls.loads.talking import NOON


def test_without_redis_a_transporter_keeps_their_turn_and_the_page_says_why(
    load, transporters, dial, monkeypatch, tmp_path
):
    start_round(load, transporters[:1], now=NOON)
    monkeypatch.setattr(slots, "_redis", lambda: Redis.from_url(f"unix://{tmp_path}/gone"))

    assert dial() == []

    waiting = Negotiation.objects.get()
    assert "worker" in waiting.note and (waiting.attempts, waiting.next_call_at) == (0, NOON)


def test_without_redis_the_studio_still_says_that_hindi_speech_is_missing(
    load, settings, monkeypatch, django_capture_on_commit_callbacks
):
    def broker_down(*args):
        raise OperationalError

    SpeechService.objects.all().delete()
    settings.ORI_HINDI_WHISPER_MODEL = "never-fetched"
    monkeypatch.setattr(fetch_hindi_speech, "delay", broker_down)

    with django_capture_on_commit_callbacks(execute=True):
        missing = missing_speech(Ticket(load.tenant_id, 1, "", False, load_id=load.pk))

    assert missing == NO_RECOGNISER
