"""Transfers, and what a caller gets when Ori cannot take the call."""

import pytest
from requests import HTTPError

from calls.conversation.turns import advance
from calls.models import Call, Emergency
from calls.simulation.phone import sid
from calls.telephony.voicemail import download_voicemail
from calls.voice import slots
from calls.voice.dispatch import CannotTakeOver, take_over
from calls.voice.watchdog import keep_open
from ori.dialogue.events import Connected, Said
from tenants.business.spend import reserve
from tests.calls.telephony.conftest import dispatched, verbs

OWNER = "+14165550101"
VOICEMAIL = ["Say", "Record", "Say", "Hangup"]


@pytest.fixture
def transferring(ring, worker):
    """A call whose worker has asked for a transfer and let go, and the Dial that Twilio got."""
    phone = ring()
    stream = phone.post()
    advance(phone.call, Connected(can_transfer=True))
    reply = advance(
        phone.call, Said("A pipe has burst and it's flooding. Can I speak to a person?")
    )
    keep_open(phone.call, stage="ringing", transfer_to=reply.transfer_to, briefing=reply.briefing)
    slots.release("worker:1", slots.Slot.from_token(stream.find(".//Parameter").get("value")).id)
    return phone, phone.post(stream.find("Redirect").text).find("Dial")


def test_the_person_is_briefed_and_a_key_accepts(transferring, django_capture_on_commit_callbacks):
    phone, dial = transferring
    assert dial.find("Number").text == OWNER
    briefing = phone.post(dial.find("Number").get("url"), To=OWNER)
    assert verbs(briefing) == ["Gather", "Hangup"]
    assert phone.call.briefing and phone.call.briefing in briefing.find("*/Say").text

    for _ in range(2):
        with django_capture_on_commit_callbacks(execute=True):
            assert verbs(phone.post(briefing.find("Gather").get("action"), Digits="5")) == []
    assert phone.call.turns.filter(event__type="TransferAccepted").count() == 1
    assert Emergency.objects.get().acknowledged_by == OWNER

    assert verbs(phone.post(dial.get("action"), DialCallStatus="completed")) == ["Hangup"]
    assert phone.call.ended_at


@pytest.mark.parametrize("outcome", ["busy", "no-answer", "failed", "completed"])
def test_without_a_key_the_caller_comes_back_to_ori(transferring, outcome):
    phone, dial = transferring
    back = phone.post(dial.get("action"), DialCallStatus=outcome)
    assert verbs(back) == ["Connect", "Redirect"]
    assert verbs(phone.post(dial.get("action"), DialCallStatus=outcome)) == verbs(back)
    assert not Emergency.objects.get().acknowledged_at


def test_a_caller_who_cannot_come_back_gets_voicemail(transferring):
    phone, dial = transferring
    slots.withdraw("worker:1")
    assert verbs(phone.post(dial.get("action"), DialCallStatus="busy")) == VOICEMAIL


def test_a_key_pressed_after_the_caller_gave_up_accepts_nothing(transferring):
    phone, dial = transferring
    accept = phone.post(dial.find("Number").get("url")).find("Gather").get("action")
    phone.post(dial.get("action"), CallStatus="completed", DialCallStatus="canceled")
    assert verbs(phone.post(accept, Digits="1")) == ["Say", "Hangup"]
    assert not Emergency.objects.get().acknowledged_at


def test_with_every_slot_taken_a_person_is_rung(ring, worker):
    ring().post()
    phone = ring(From="+14165550143")
    answer = phone.post()
    assert verbs(answer) == ["Say", "Dial"]
    briefing = phone.post(answer.find("*/Number").get("url"))
    phone.post(briefing.find("Gather").get("action"), Digits="1")
    phone.status("completed")
    assert (phone.call.trouble, phone.call.disposition) == ("no_worker", "transferred")
    assert not dispatched()


def test_with_redis_down_a_person_is_rung(ring, worker, monkeypatch, tmp_path):
    nowhere = slots.Redis(unix_socket_path=str(tmp_path / "none"), retry=None)
    monkeypatch.setattr(slots, "_redis", lambda: nowhere)
    assert verbs(ring().post()) == ["Say", "Dial"]


def test_an_exception_while_answering_rings_a_person(ring, worker, settings):
    del settings.ORI_CALL_PRICE_PER_MINUTE
    assert verbs(ring().post()) == ["Say", "Dial"]


def test_a_transfer_that_is_forwarded_back_to_ori_meets_a_busy_line(ring, worker, plumbing):
    phone = ring(From=plumbing.line, ForwardedFrom=OWNER)
    assert phone.post().find("Reject").get("reason") == "busy"
    phone.status("busy")
    assert not Call.objects.exists()


def test_when_the_stream_breaks_a_person_is_rung(ring, worker):
    phone = ring()
    after = phone.post(phone.post().find("Redirect").text)
    assert after.find("*/Number").text == OWNER
    assert phone.call.trouble == "line_lost"


@pytest.mark.parametrize("known_from", ["set-up", "carrier", "own number"])
def test_the_line_that_forwards_to_ori_is_never_rung(ring, plumbing, known_from):
    plumbing.forwarding_number = OWNER if known_from == "set-up" else ""
    plumbing.transfer_number = plumbing.line if known_from == "own number" else ""
    plumbing.save()
    phone = ring(ForwardedFrom=OWNER if known_from == "carrier" else "")
    assert verbs(phone.post()) == VOICEMAIL


@pytest.mark.parametrize("status_first", [False, True])
def test_a_voicemail_reaches_the_owner_once(ring, twilio, status_first, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    phone, recording = ring(), sid("RE")
    prompt = phone.post(phone.post().find("Dial").get("action"), DialCallStatus="no-answer")
    assert verbs(prompt) == VOICEMAIL
    if status_first:
        phone.status("completed")
    for _ in range(2):
        phone.post(prompt.find("Record").get("action"), RecordingSid=recording)
    (text,) = [each for each in dispatched() if "Voicemail from +14165550142" in each.body]
    assert str(phone.call.pk) in text.body
    assert phone.call.disposition == "message"

    with pytest.raises(HTTPError):
        download_voicemail(phone.call)
    twilio.recordings[recording] = b"RIFF the message"
    download_voicemail(phone.call)
    with phone.call.voicemail.open() as file:
        assert file.read() == b"RIFF the message"


@pytest.mark.parametrize("status_first", [False, True])
def test_a_voicemail_after_ori_failed_mid_call_is_a_message(ring, worker, status_first):
    phone = ring()
    stream = phone.post()
    advance(phone.call, Connected())
    dial = phone.post(stream.find("Redirect").text).find("Dial")
    prompt = phone.post(dial.get("action"), DialCallStatus="no-answer")
    if status_first:
        phone.status("completed")
    phone.post(prompt.find("Record").get("action"), RecordingSid=sid("RE"))
    assert phone.call.disposition == "message"
    advance(phone.call, Said("Hello?"))  # From a worker that had only frozen.
    assert phone.call.disposition == "message"


def test_a_caller_who_leaves_no_message_is_reported_as_missed(ring):
    phone = ring()
    phone.post()
    phone.status("completed")
    assert [text.body for text in dispatched()] == [
        "Missed call from +14165550142. No voice worker was free."
    ]


def test_a_repeat_caller_gets_voicemail_and_nobody_else_is_affected(ring, plumbing):
    slots.heartbeat("worker:1", capacity=9, in_use=[])
    plumbing.max_calls_per_caller_hour = 2
    plumbing.save()
    assert [verbs(ring().post())[0] for _ in range(3)] == ["Connect", "Connect", "Say"]
    assert Call.objects.first().stage == "voicemail"
    for other in ["+14165550143", *["anonymous"] * 3]:
        assert "Connect" in verbs(ring(From=other).post())


def test_over_budget_a_person_is_rung_and_no_slot_is_taken(ring, worker, plumbing):
    reserve(plumbing, plumbing.daily_budget, purpose="earlier calls")
    phone = ring()
    assert verbs(phone.post()) == ["Say", "Dial"]
    assert phone.call.trouble == "over_budget"
    assert slots.reserve()


@pytest.mark.parametrize(
    ("fields", "number", "why"),
    [
        ({"channel": "browser"}, "", "Only a phone call"),
        ({"stage": "person"}, "", "no longer with Ori"),
        ({"ended_at": "2027-03-01T09:30Z"}, "", "has ended"),
        ({"forwarded_from": OWNER}, "", "forwards to Ori"),
        ({}, "+14165550100", "forwards to Ori"),
    ],
)
def test_a_take_over_that_cannot_work_says_why(plumbing, fields, number, why):
    call = Call.objects.create(**{"tenant": plumbing, "channel": "phone", **fields})
    with pytest.raises(CannotTakeOver, match=why):
        take_over(call, number=number)
    assert not slots.asked_to_hand_over(call.pk)
