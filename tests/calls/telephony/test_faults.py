"""Redis loses the tasks that a call's webhooks queue, or cannot take them."""

import pytest
from celery import Task
from kombu.exceptions import OperationalError

from calls.conversation.turns import advance
from calls.models import Call
from calls.simulation.phone import sid
from calls.telephony.voicemail import download_missing, download_voicemail
from ori.dialogue.events import Connected


@pytest.fixture
def voicemail(plumbing, twilio, settings, tmp_path):
    """Makes a call whose voicemail is still at Twilio."""
    settings.MEDIA_ROOT = tmp_path

    def leave(audio):
        call = Call.objects.create(tenant=plumbing, channel="phone", voicemail_sid=sid("RE"))
        twilio.recordings[call.voicemail_sid] = audio
        return call

    return leave


def stored(folder):
    return [file.read_bytes() for file in folder.rglob("*.wav")]


def test_a_sweep_fetches_each_missing_voicemail_that_twilio_has(voicemail, twilio, tmp_path):
    kept, gone = voicemail(b"RIFF kept"), voicemail(b"RIFF gone")
    del twilio.recordings[gone.voicemail_sid]

    download_missing()
    download_missing()

    assert Call.objects.exclude(voicemail="").get() == kept
    assert stored(tmp_path) == [b"RIFF kept"]


def test_a_voicemail_fetched_twice_at_once_is_stored_once(voicemail, tmp_path):
    call = voicemail(b"RIFF once")
    twin = Call.objects.get()

    download_voicemail(call)
    download_voicemail(twin)

    assert Call.objects.get().voicemail.read() == b"RIFF once"
    assert stored(tmp_path) == [b"RIFF once"]


def test_a_hang_up_is_acknowledged_without_redis(
    ring, worker, monkeypatch, django_capture_on_commit_callbacks
):
    def refuse(*args, **options):
        raise OperationalError

    phone = ring()
    phone.post()
    advance(phone.call, Connected())
    monkeypatch.setattr(Task, "apply_async", refuse)

    with django_capture_on_commit_callbacks(execute=True) as queued:
        assert phone.send("/twilio/voice/status", CallStatus="completed").status_code == 200

    assert queued
