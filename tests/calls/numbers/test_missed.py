from datetime import datetime, timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from calls.models import Bookmark, Call
from calls.numbers import missed
from outreach.compliance.consent import consent_for, has_opted_out, opt_out, record_consent
from outreach.inbound import replying
from outreach.inbound.attachments import fetch
from outreach.models import Attachment, Message, Thread
from tenants.privacy.erasure import erase
from tenants.privacy.gathering import gather
from tenants.privacy.registry import Dossier
from tests.outreach.phone import Phone, send_all
from tests.tenants.diary import CALLER, NOW

TEXTS = "https://ori.example/twilio/messages/incoming/"


def ago(minutes):
    return NOW - timedelta(minutes=minutes)


@pytest.fixture
def catch_up(plumbing, line):
    """Ori last read the logs two days ago."""
    missed.catch_up(plumbing, NOW - timedelta(days=2))
    return lambda minutes=0: missed.catch_up(plumbing, ago(-minutes))


@pytest.fixture
def texted(plumbing, twilio):
    def texted(body, minutes_ago, sender=CALLER, **more):
        to = f"whatsapp:{plumbing.line}" if sender.startswith("whatsapp") else plumbing.line
        return twilio.log_text(sender, to, body, at=ago(minutes_ago), **more)["MessageSid"]

    return texted


@pytest.fixture
def rang(plumbing, twilio):
    def rang(minutes_ago, caller=CALLER, **more):
        return twilio.log_call(
            caller, plumbing.line, ago(minutes_ago + 2), ago(minutes_ago), **more
        )

    return rang


def theirs():
    return list(Message.objects.filter(kind="inbound").values_list("body", flat=True))


def sent_to(recipient):
    return [each.body for each in Message.objects.filter(recipient=recipient)]


def test_missed_texts_are_taken_once_in_order_and_answered_together(plumbing, catch_up, texted):
    texted("From before Ori had the number", 60 * 48 + 5)
    Phone(plumbing, now=ago(60)).says("Hello", sid=texted("Hello", 60))
    texted("My sink is leaking", 10)
    texted("I'm Dana Levy", 9)
    texted("Your code is 1234", 8, sender="12345")
    texted("Its webhook may be on its way", 0.5, sender="+14165550143")
    catch_up()
    catch_up()
    assert theirs() == ["Hello", "My sink is leaking", "I'm Dana Levy"]
    assert Message.objects.get(body="I'm Dana Levy").created_at == ago(9)
    replying.answer(Thread.objects.get(), now=NOW)
    assert len(sent_to("customer")) == 2 and "address" in sent_to("customer")[1]
    catch_up(2)
    assert len(theirs()) == 4


def test_a_failure_between_pages_loses_nothing(catch_up, texted, twilio, monkeypatch):
    monkeypatch.setattr(missed, "PAGE", 2)
    for n in range(7):
        texted(f"Part {n}", 100 - n)
    twilio.failing_log_reads = {len(twilio.log_reads) + 2}
    catch_up()
    assert theirs() == []
    catch_up(60)
    assert theirs() == [f"Part {n}" for n in range(7)]


def test_an_entry_that_is_late_into_the_log_is_found(catch_up, texted):
    catch_up()
    texted("Hello", 5)
    catch_up(2)
    assert theirs() == ["Hello"]


def test_a_missed_stop_counts_even_behind_a_text_that_fails(
    plumbing, catch_up, texted, monkeypatch
):
    def receive(tenant, inbound, now, receive=missed.receive):
        assert inbound.body != "Poison"
        receive(tenant, inbound, now)

    texted("Poison", 100, sender="+14165550143")
    texted("STOP", 90)
    with monkeypatch.context() as faulty:
        faulty.setattr(missed, "receive", receive)
        catch_up()
    assert has_opted_out(plumbing, CALLER) and not sent_to("customer")
    catch_up(60)
    assert theirs() == ["STOP", "Poison"]


@pytest.mark.parametrize("was_out", [True, False])
@pytest.mark.parametrize("second_was_missed", [True, False])
@pytest.mark.parametrize("words", [("STOP", "START"), ("START", "STOP")])
def test_the_last_word_stands_whichever_arrives_first(
    plumbing, catch_up, texted, words, second_was_missed, was_out
):
    record_consent(plumbing, CALLER, "express", evidence="A form", given_at=ago(900))
    if was_out:
        opt_out(plumbing, CALLER, reason="", now=ago(600))
    texted(words[0], 30)
    sid = texted(words[1], 20)
    if not second_was_missed:
        Phone(plumbing, now=ago(20)).writes(words[1], sid=sid)
    catch_up()
    assert has_opted_out(plumbing, CALLER) == (words[1] == "STOP")
    assert consent_for(plumbing, CALLER, NOW) is None


def test_missed_danger_is_acted_on_however_old(catch_up, texted):
    texted("I smell gas in the basement", 60 * 20)
    catch_up()
    assert "DANGER" in sent_to("dispatch")[0] and "911" in sent_to("customer")[0]


@pytest.mark.parametrize(("body", "minutes", "since"), [("Yes", 30, 1), ("Hi", 800, 0), ("", 5, 0)])
def test_a_text_that_is_stale_or_overtaken_is_left_to_a_person(
    plumbing, catch_up, texted, body, minutes, since
):
    texted(body, minutes)
    if since:
        Phone(plumbing, now=ago(2)).says("My sink is leaking")
    catch_up()
    assert not Message.objects.filter(status="waiting").exists()
    assert "late" in Thread.objects.get().attention and "late" in sent_to("dispatch")[0]


def test_what_was_answered_before_a_restore_is_not_answered_again(
    plumbing, catch_up, texted, twilio
):
    for minutes, body in enumerate(["Stop texting me", "HELP", "I smell gas", "Hello"], 3):
        texted(body, minutes)
    twilio.log_text(plumbing.line, CALLER, "Goodbye", at=ago(2), direction="outbound-api")
    catch_up()
    assert len(theirs()) == Message.objects.count() == 4 and has_opted_out(plumbing, CALLER)


def test_oris_own_later_text_does_not_pass_for_an_answer(plumbing, catch_up, texted, twilio):
    texted("I smell gas", 30)
    Phone(plumbing, now=ago(10)).says("Hello?")
    twilio.log_text(plumbing.line, CALLER, "Hi", at=ago(9), direction="outbound-api")
    twilio.message_log[-1]["sid"] = twilio.messages[0]["sid"]
    catch_up()
    assert "DANGER" in sent_to("dispatch")[0]


def test_a_missed_whatsapp_photo_is_fetched_and_opens_no_new_window(
    plumbing, catch_up, texted, twilio
):
    twilio.products.add_sender(plumbing.line, TEXTS)
    texted("HELP", 60 * 30, sender=f"whatsapp:{CALLER}", media=[("image/png", b"a picture")])
    catch_up()
    fetch(Attachment.objects.get().pk, now=NOW)
    assert Attachment.objects.get().file.read() == b"a picture"
    send_all(NOW)
    assert twilio.messages == []


def test_what_is_another_programs_to_answer_is_left_alone(catch_up, texted, rang, line):
    line["sms_url"] = line["voice_url"] = "https://crm.example/hook"
    texted("Hello", 60)
    rang(60)
    catch_up()
    line["sms_url"] = TEXTS
    catch_up(2)
    assert theirs() == [] and not Call.objects.exists()


def test_what_went_to_oris_old_address_is_taken_once_the_number_is_put_right(
    catch_up, texted, line
):
    line["sms_url"] = TEXTS.replace("ori.example", "old-tunnel.example")
    texted("Hello", 60)
    catch_up()
    assert theirs() == []
    line["sms_url"] = TEXTS
    catch_up(2)
    assert theirs() == ["Hello"]


def test_a_number_that_comes_back_brings_nothing_from_its_time_away(plumbing, catch_up, texted):
    number = plumbing.number_set.get()
    texted("For whoever had it meanwhile", -30)
    plumbing.number_set.all().delete()
    catch_up()
    number.save()
    catch_up(60)
    catch_up(65)
    assert theirs() == []


def test_missed_calls_and_their_voicemail_reach_a_person_once(
    plumbing, catch_up, rang, twilio, monkeypatch
):
    monkeypatch.setattr(missed, "PAGE", 2)
    plumbing.blocklist = ["+14165550144"]
    twilio.log_recording(left := rang(50), b"RIFF ring me")
    twilio.log_recording(rang(40, "anonymous"), b"RIFF a transfer", source="DialVerb")
    slow = twilio.log_recording(rang(3, "+14165550143"), b"RIFF later", status="processing")
    rang(30, "+14165550144")
    rang(20, plumbing.line)
    catch_up()
    catch_up()
    assert [each.caller_number for each in Call.objects.all()] == ["+14165550143", "", CALLER]
    call = Call.objects.exclude(voicemail="").get()
    assert (call.carrier_sid, call.voicemail.read()) == (left, b"RIFF ring me")
    assert (call.disposition, call.ended_at, call.result) == (
        "message",
        ago(50),
        {"needs_follow_up": True},
    )
    summary, voicemail = sent_to("dispatch")
    assert "3 calls" in summary and f"Voicemail from {CALLER}" in voicemail
    slow["status"] = "completed"
    catch_up(2)
    assert Call.objects.exclude(voicemail="").count() == 2 and len(sent_to("dispatch")) == 3


def test_a_voicemail_whose_callback_was_lost_joins_its_call(plumbing, catch_up, rang, twilio):
    twilio.log_recording(sid := rang(30), b"RIFF")
    Call.objects.create(tenant=plumbing, channel="phone", carrier_sid=sid, caller_number=CALLER)
    catch_up()
    assert Call.objects.get().voicemail.read() == b"RIFF" and len(sent_to("dispatch")) == 1


@pytest.mark.parametrize("stopped", [True, False])
def test_the_log_does_not_bring_back_someone_who_was_erased(
    plumbing, catch_up, texted, rang, twilio, stopped
):
    Phone(plumbing, now=ago(30)).says("Hello", sid=texted("Hello", 30))
    twilio.log_recording(rang(25), b"RIFF")
    texted("Stop texting me", 22)
    texted("Thanks" if stopped else "START", 20)
    with patch("django.utils.timezone.datetime", wraps=datetime) as clock:
        clock.now.return_value = ago(10)
        erase(gather(Dossier(plumbing, frozenset([CALLER]))), by="a test", now=ago(10))
    catch_up()
    assert not (Message.objects.exists() or Thread.objects.exists() or Call.objects.exists())
    assert has_opted_out(plumbing, CALLER) == stopped
    texted("Hello again", 5)
    catch_up(2)
    assert theirs() == ["Hello again"]


def test_the_sweep_finds_each_business(plumbing, rival, line, twilio, eager_tasks):
    missed.sweep()
    an_hour_ago = timezone.now() - timedelta(hours=1)
    Bookmark.objects.update(begun_at=an_hour_ago, read_to=an_hour_ago)
    twilio.log_text(CALLER, plumbing.line, "STOP", at=an_hour_ago + timedelta(minutes=5))
    missed.sweep()
    assert has_opted_out(plumbing, CALLER)
