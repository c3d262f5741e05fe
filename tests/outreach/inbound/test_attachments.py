from datetime import timedelta
from io import BytesIO

import av
import numpy as np
import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from calls.speech.voices import synthesise
from outreach.compliance.consent import has_opted_out, opt_out
from outreach.inbound import attachments, replying, voice_notes
from outreach.models import Attachment, Message, TextingSetup, Thread
from tenants.models import Membership, User
from tenants.privacy import retention
from tenants.scope import across_tenants
from tests.outreach.phone import Phone, send_all
from tests.tenants.diary import CALLER

PATH = "/twilio/messages/incoming/"
JPEG = ("image/jpeg", b"\xff\xd8\xff a wet ceiling")
CODECS = {"ogg": ("libopus", 48_000), "mp3": ("mp3", 22_050), "mp4": ("aac", 44_100)}


@pytest.fixture(autouse=True)
def media_root(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


@pytest.fixture
def sends(plumbing, twilio, settings):
    def sends(body="", *media, **fields):
        line = f"whatsapp:{plumbing.line}"
        form = twilio.log_text(f"whatsapp:{CALLER}", line, body, media=media) | fields
        signature = twilio.sign(settings.ORI_PUBLIC_URL + PATH, form)
        for _ in range(2):
            response = Client().post(PATH, form, headers={"X-Twilio-Signature": signature})
            assert response.status_code == 200

    return sends


@pytest.fixture
def work(twilio):
    """Do what the workers would, and return what the customer was sent."""

    def work(**later):
        now, before = timezone.now() + timedelta(**later), len(twilio.messages)
        for attachment in Attachment.objects.all():
            attachments.fetch(attachment.pk, now=now)
        replying.answer(Thread.objects.get(address=CALLER), now=now)
        send_all(now)
        return " ".join(x["Body"] for x in twilio.messages[before:] if x["To"].endswith(CALLER))

    return work


def encoded(pcm16, container="ogg"):
    (codec, rate), file = CODECS[container], BytesIO()
    frame = av.AudioFrame.from_ndarray(np.frombuffer(pcm16, "<i2")[None], "s16", "mono")
    frame.sample_rate = 16_000
    with av.open(file, "w", container) as output:
        stream = output.add_stream(codec, rate, layout="mono")
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def voice_note(tenant, words):
    return "audio/ogg", encoded(synthesise(words, tenant.voice, 16_000, True))


def told_to_dispatch():
    return " ".join(Message.objects.filter(recipient="dispatch").values_list("body", flat=True))


def link_to(attachment):
    return reverse("admin:outreach_thread_attachment", args=[attachment.pk])


def test_a_captioned_photo_is_stored_once_and_shown_only_to_the_business(
    sends, work, member, rival, client
):
    sends("My sink is leaking", JPEG, JPEG)
    assert "photo" not in work()
    first, _ = Attachment.objects.all()
    assert Client().get(link_to(first)).status_code == 302
    client.force_login(member)
    page = client.get(reverse("admin:outreach_thread_change", args=[first.message.thread_id]))
    assert f'<img src="{link_to(first)}"' in page.text and "My sink is leaking" in page.text
    shown = client.get(link_to(first))
    assert (shown["Content-Type"], shown.getvalue()) == JPEG
    with across_tenants():
        stranger = Membership.objects.create(tenant=rival, user=User.objects.create_user("r")).user
    client.force_login(stranger)
    assert client.get(link_to(first)).status_code == 404


def test_a_photo_alone_is_acknowledged_and_alarms_nobody(sends, work):
    sends("", JPEG)
    assert "Thanks for the photo" in work()
    assert not told_to_dispatch()


@pytest.mark.parametrize("content_type", ["image/svg+xml", "text/html", "", "x\r\nX-Evil: 1"])
def test_a_file_that_a_browser_might_run_is_only_downloaded(
    sends, work, member, client, content_type
):
    sends("Look", ("text/html", b"<script>alert(1)</script>"), MediaContentType0=content_type)
    work()
    client.force_login(member)
    attachment = Attachment.objects.get()
    response = client.get(link_to(attachment))
    assert response["Content-Type"] == "application/octet-stream" and response.getvalue()
    assert response["Content-Disposition"].startswith("attachment")
    assert attachment.file.name.endswith(".bin")


def test_a_file_is_fetched_from_the_account_whatever_address_is_given(sends, work, twilio):
    sends("Look", JPEG, MediaUrl0=f"{twilio.url}/elsewhere")
    work()
    assert "did not say where" in Attachment.objects.get().problem
    assert all(seen.method == "POST" for seen in twilio.requests)


def test_what_is_stored_is_bounded_and_the_thread_says_why(sends, work, monkeypatch):
    monkeypatch.setattr(attachments, "A_DAY_FROM_ONE_SENDER", 2 * len(JPEG[1]))
    sends("Look", ("video/mp4", bytes(attachments.LARGEST + 1)), JPEG, JPEG, JPEG)
    work()
    huge, *kept, extra = Attachment.objects.all()
    assert "over 20 MB" in huge.problem and "Too many" in extra.problem
    assert all(each.file for each in kept) and not (huge.file or extra.file)


def test_a_file_that_is_not_ready_is_tried_again(sends, work, twilio):
    sends("Look", JPEG)
    twilio.fail_next(404, 20404)
    work()
    assert not Attachment.objects.get().file
    work(seconds=5)
    assert Attachment.objects.get().file.read() == JPEG[1]


def test_a_file_that_arrives_after_its_erasure_is_not_kept(sends, twilio, tmp_path, monkeypatch):
    sends("Look", JPEG)
    monkeypatch.setattr(
        "ori.net.twilio.Twilio.download",
        lambda *_, **__: Attachment.objects.all().delete() and b"late",
    )
    attachments.fetch(Attachment.objects.get().pk, now=timezone.now())
    assert not [each for each in tmp_path.rglob("*") if each.is_file()]


def test_a_photo_expires_even_when_its_text_is_kept_as_proof(plumbing, sends, work, tmp_path):
    sends("STOP", JPEG)
    work()
    retention.set_days(plumbing, {"texts": 30}, by="a test")
    retention.sweep(timezone.now() + timedelta(days=31))
    assert Message.objects.filter(body="STOP").exists() and not Attachment.objects.exists()
    assert not [each for each in tmp_path.rglob("*") if each.is_file()]


@pytest.mark.parametrize("container", CODECS)
def test_sound_is_decoded_up_to_a_limit(container):
    data = encoded(bytes(2 * 16_000 * 3), container)
    pcm16, is_whole = voice_notes.decode(data, 10)
    assert is_whole and len(pcm16) / 2 / voice_notes.RATE == pytest.approx(3, abs=0.2)
    assert voice_notes.decode(data, 1) == (pcm16[: 2 * voice_notes.RATE], False)


def test_the_amr_of_an_mms_is_decoded():
    a_second = b"#!AMR\n" + (b"\x3c" + bytes(31)) * 50
    assert len(voice_notes.decode(a_second, 10)[0]) / 2 == pytest.approx(voice_notes.RATE, rel=0.01)


def test_a_playlist_is_not_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "private.ogg").write_bytes(encoded(bytes(32_000)))
    with pytest.raises(av.FFmpegError):
        voice_notes.decode(b"ffconcat version 1.0\nfile private.ogg\n", 10)


def test_a_voice_note_is_heard_before_the_text_that_follows_it(plumbing, sends, work):
    sends("", voice_note(plumbing, "Hello, my kitchen sink is leaking. Can you send someone?"))
    sends("My name is Dana Levy")
    replying.answer(Thread.objects.get(), now=timezone.now())
    assert not Message.objects.filter(kind="reply").exists()
    assert "address" in work()
    details = Thread.objects.get().state["details"]
    assert "sink" in details["job"]["description"] and details["name"] == "Dana Levy"


def test_a_name_that_was_only_spoken_is_marked_unverified(plumbing, sends, work):
    sends("", voice_note(plumbing, "My name is David Brown, and my sink is leaking."))
    work()
    contact = Thread.objects.get().contact
    assert (contact.name, contact.unverified) == ("David Brown", ["name"])


def test_danger_in_a_voice_note_gets_advice_and_alerts_dispatch(plumbing, sends, work):
    sends("", voice_note(plumbing, "I can smell gas in the basement."))
    assert "911" in work()
    assert "DANGER" in told_to_dispatch() and "smell gas" in told_to_dispatch()


def test_an_opt_out_in_a_voice_note_counts(plumbing, sends, work):
    sends("", voice_note(plumbing, "Please stop texting me."))
    assert "opted out" in work() and has_opted_out(plumbing, CALLER)


@pytest.mark.parametrize("data", [b"not sound", encoded(bytes(64_000))], ids=["broken", "silent"])
def test_a_voice_note_that_cannot_be_heard_goes_to_a_person(sends, work, data):
    sends("", ("audio/ogg", data))
    assert "couldn't make out" in work()
    assert "Listen" in Thread.objects.get().attention and "Listen" in told_to_dispatch()


def test_a_voice_note_held_up_at_twilio_goes_to_a_person_and_its_danger_still_counts(
    plumbing, sends, work, twilio
):
    sends("", voice_note(plumbing, "I can smell gas in the basement."))
    twilio.fail_next(503, 20503)
    assert "couldn't make out" in work(minutes=2) and "Listen" in told_to_dispatch()
    work(minutes=10)
    assert "DANGER" in told_to_dispatch()


@pytest.mark.parametrize("asked", [True, False])
@pytest.mark.parametrize(
    ("address", "number", "street"),
    [
        ("42 Juniper Ave, Toronto, ON M5V 2T6, Canada", "42", "Juniper"),
        ("1200 Bay Street, Toronto, Ontario M5R 2A5", "1200", "Bay"),
        ("88 Queen St W, Toronto, ON", "88", "Queen"),
    ],
)
def test_a_pin_is_an_address(sends, work, asked, address, number, street):
    sends("My sink is leaking. My name is Dana Levy" if asked else "My sink is leaking")
    work()
    sends(Latitude="43.6532", Longitude="-79.3832", Address=address, Label="Fire Hall Gas Bar")
    assert work() and not told_to_dispatch()
    heard = Thread.objects.get().state["details"]["address"]
    assert (heard["number"], heard["town"]) == (number, "Toronto") and street in heard["street"]


def test_a_pin_with_no_address_is_shown_on_a_map(sends, work, member, client):
    sends(Latitude="43.6532", Longitude="-79.3832")
    assert "no street address" in work()
    client.force_login(member)
    page = client.get(reverse("admin:outreach_thread_change", args=[Thread.objects.get().pk]))
    assert "query=43.653200%2C-79.383200" in page.text


@pytest.mark.parametrize("latitude", ["nan", "91", "north", "1e999"])
def test_a_pin_that_is_nowhere_loses_no_words(sends, latitude):
    sends("Hello", Latitude=latitude, Longitude="0")
    assert Message.objects.get().body == "Hello" and not Attachment.objects.exists()


@pytest.mark.parametrize("word", ["Yes", "REPRENDRE", "Cancel my opt out"])
def test_twilios_own_opt_in_lifts_an_opt_out_with_no_second_answer(plumbing, sends, work, word):
    opt_out(plumbing, CALLER, reason="", now=timezone.now())
    sends(word, OptOutType="START")
    assert not work() and not has_opted_out(plumbing, CALLER)


def test_a_yes_that_twilio_took_for_an_opt_in_is_still_a_yes(sends):
    sends("Yes", OptOutType="START")
    assert Message.objects.get().status == "waiting"


def test_a_reply_goes_without_its_button_rather_than_overfill_the_template(plumbing, twilio):
    body = "Demo Plumbing here. {{1}} Tap below if you would rather talk to a person."
    template = twilio.products.add_template(body, buttons=["person"])
    TextingSetup.objects.create(tenant=plumbing, button_template=template["sid"])
    phone = Phone(plumbing, channel="whatsapp")
    phone.says("Hello")
    for length in (800, 1000):
        reply = Message.objects.filter(kind="reply")
        reply.update(status="queued", body="a" * length)
        send_all(phone.now)
        assert reply.get().status == "sent"
    assert ["ContentSid" in each for each in twilio.messages] == [True, True, False]


def test_an_unverified_toll_free_number_is_explained(plumbing, twilio, settings):
    Phone(plumbing).says("Hello")
    reply = Message.objects.get(kind="reply")
    path = reverse("message-status", args=[reply.reference])
    form = {"MessageStatus": "undelivered", "ErrorCode": "30032"}
    signature = twilio.sign(settings.ORI_PUBLIC_URL + path, form)
    Client().post(path, form, headers={"X-Twilio-Signature": signature})
    reply.refresh_from_db()
    assert "toll-free verification" in reply.reason
