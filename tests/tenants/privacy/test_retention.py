import re
from datetime import timedelta

from django.core.files.base import ContentFile
from django.utils import timezone

from calls.loads.awards import tell_transporters
from calls.models import Call, Load, Turn
from outreach.compliance.rules import is_landline, preview
from outreach.models import Consent, Message, Prospect, Thread
from outreach.threads import handover
from tenants.models import Appointment, Lesson
from tenants.privacy import retention
from tenants.scope import tenant_scope
from tests.outreach.phone import Phone
from tests.tenants.privacy.lives import (
    IDA,
    ZEB,
    books_by_phone,
    corrects,
    is_pitched,
    lives_a_full_life,
    rings,
    rows_like,
    stored,
)


def keep(tenant, **days):
    retention.set_days(tenant, days, by="Sam")


def test_nothing_goes_by_default_and_with_every_period_only_proof_stays(
    plumbing, owner, twilio, clock
):
    lives_a_full_life(plumbing, ZEB, owner, twilio)
    Message.objects.filter(status="queued").update(status="sent")
    before = rows_like(ZEB.marks), stored()
    clock.now += timedelta(days=60)
    retention.sweep()
    keep(plumbing, **dict.fromkeys(retention.periods(), 61))
    retention.sweep()
    assert (rows_like(ZEB.marks), stored()) == before
    plumbing.campaign_set.get().pitches.update(stage="no_reply")
    consents = rows_like(ZEB.marks)["outreach_consent"]

    keep(plumbing, **dict.fromkeys(retention.periods(), 30))
    retention.sweep()

    assert stored() == {} and not Call.objects.exists() and not Appointment.objects.exists()
    assert rows_like(ZEB.marks)["outreach_consent"] == consents
    assert "Stop texting me" in rows_like(ZEB.marks)["outreach_suppression"][0]
    assert [text.body for text in Message.objects.all() if re.search(ZEB.marks, text.body)] == [
        f"Stop texting me, this is {ZEB.name}"
    ]
    # Stored payloads have sweeps of their own, and the customer still has a thread.
    assert set(rows_like(ZEB.secret)) <= {
        "tenants_apiwrite",
        "tenants_webhookdelivery",
        "tenants_contact",
    }
    texts = Message.objects.count()
    tell_transporters(Load.objects.get())
    assert Message.objects.count() == texts


def test_sound_goes_in_batches_and_leaves_the_transcript(plumbing, rival, clock, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 2)
    for tenant in (*[plumbing] * 5, rival):
        with tenant_scope(tenant):
            rings(tenant, ZEB.number).voicemail.save("a.wav", ContentFile(tenant.slug.encode()))
    Call.objects.update(voicemail_sid="RE1")
    clock.now += timedelta(days=8)
    rings(plumbing, ZEB.number).recording.save("b.wav", ContentFile(b"recent"))
    turns = Turn.objects.count()
    keep(plumbing, recordings=7)

    retention.sweep()

    assert sorted(stored().values()) == ["recent", "rival"] and Turn.objects.count() == turns
    assert not Call.objects.exclude(voicemail="", voicemail_sid="").exists()


def test_an_old_call_leaves_its_booking_and_an_open_emergency_stays(plumbing, clock):
    books_by_phone(plumbing, ZEB)
    alarm = rings(plumbing, IDA.number, "I can smell gas")
    clock.now += timedelta(days=8)
    keep(plumbing, calls=7)
    retention.sweep()
    assert list(Call.objects.all()) == [alarm] and Appointment.objects.get().name == ZEB.name


def test_a_lesson_goes_with_its_call_and_one_added_by_hand_stays(plumbing, owner, clock):
    call = rings(plumbing, ZEB.number, "My sink is leaking")
    corrects(owner, "calls_call", call.turns.exclude(heard="").get(), "My sink is leaking")
    own = Lesson.objects.create(tenant=plumbing, topic="urgency", text="No water", label="outage")
    clock.now += timedelta(days=8)
    keep(plumbing, calls=7)
    retention.sweep()
    assert list(Lesson.objects.all()) == [own]


def test_expired_texts_let_nobody_be_texted_again_or_too_often(plumbing, owner, twilio, clock):
    plumbing.textingsetup_set.update(weekly_cap=1)
    first = is_pitched(plumbing, ZEB)
    clock.now += timedelta(days=2)
    keep(plumbing, texts=1)
    retention.sweep()
    assert ZEB.first not in Message.objects.get().body
    assert "this week's limit" in preview(plumbing, ZEB.number, timezone.now())

    clock.now += timedelta(days=26)
    plumbing.campaign_set.get().pitches.update(stage="no_reply", due_at=first.created_at)
    keep(plumbing, prospects=1)
    retention.sweep()
    assert not Prospect.objects.exists() and Consent.objects.exists()
    assert is_pitched(plumbing, ZEB) == first and len(twilio.messages) == 1


def test_what_silences_ori_outlasts_the_texts(plumbing, clock):
    muted, paused, bounced, idle = (f"+141655501{n}" for n in (21, 22, 23, 24))
    for number in (muted, paused, bounced, idle):
        Phone(plumbing, number).writes("")
    handover.mute(Thread.objects.get(address=muted))
    handover.pause(Thread.objects.get(address=paused), timezone.now())
    failed = {"status": "failed", "error_code": 30006, "recipient": "caller", "body": "Hello"}
    Message.objects.create(tenant=plumbing, key="k", to=bounced, **failed)
    clock.now += timedelta(days=8)
    keep(plumbing, texts=7, customers=7)

    retention.sweep()

    left = {thread.address: thread for thread in Thread.objects.all()}
    assert set(left) == {muted, paused} and plumbing.contact_set.count() == 2
    assert left[muted].muted and not left[muted].messages.exists()
    assert left[paused].paused and left[paused].messages.exists()
    assert is_landline(plumbing, bounced)
