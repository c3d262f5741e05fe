"""A savepoint stands for the backup. tests/ori/ops/test_backups.py does the same with pg_dump."""

# ruff: noqa: F811

import re
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from calls.loads.importing import note_consent
from calls.loads.rounds import start_round
from calls.models import Call, Emergency, Load, Negotiation, Transporter
from calls.telephony import dialling, on_call
from outreach.compliance import consent
from outreach.models import Campaign, Consent, Email, Message, Pitch, Thread
from outreach.notices import reminders
from outreach.notices.roles import Role, notify
from outreach.sending import emails, send
from outreach.threads import handover
from tenants.models import ApiKey, Appointment, Change, Contact, SendingHold
from tenants.models.webhooks import WebhookDelivery
from tenants.privacy.erasure import erase
from tenants.privacy.people import find_person
from tenants.restoring import recovery
from tests.api_keys import issue_key
from tests.outreach.campaigns.launching import DANA, RAJ, ZOE, launch, tick
from tests.outreach.phone import Phone, send_all
from tests.tenants.diary import at, book
from tests.tenants.privacy.conftest import clock, owner, twilio  # noqa: F401
from tests.tenants.privacy.lives import (
    IDA,
    ZEB,
    books_by_phone,
    lives_a_full_life,
    rings,
    rows_like,
)
from tests.tenants.privacy.test_erasure import forget, keys

pytestmark = pytest.mark.usefixtures("owner", "twilio")


@contextmanager
def undone_by_a_restore(*, is_whole=True, ledger_survives=True):
    made_at = timezone.now()
    with transaction.atomic():
        yield
        if ledger_survives:
            recovery.sweep()
        transaction.set_rollback(True)
    recovery.catch_up(made_at, is_whole=is_whole and ledger_survives, now=timezone.now())


def ledger_text(settings):
    return " ".join(each.read_text() for each in settings.MEDIA_ROOT.glob("ledger/**/*.json"))


def test_someone_erased_since_the_backup_is_erased_again(plumbing, owner, twilio, clock, settings):
    lives_a_full_life(plumbing, ZEB, owner, twilio)
    books_by_phone(plumbing, IDA)
    consent.opt_in(plumbing, ZEB.number)
    hers = rows_like(IDA.marks).keys()

    with undone_by_a_restore():
        clock.now += timedelta(minutes=1)
        recovery.sweep()
        forget(plumbing, also=keys(plumbing))

    assert rows_like(ZEB.marks) == {} and rows_like(IDA.marks).keys() == hers
    assert ledger_text(settings) and not re.search(ZEB.marks, ledger_text(settings), re.I)
    assert Change.objects.filter(who="Ori, after a restore").count() == 1
    assert not SendingHold.objects.exists()


def test_someone_who_came_back_before_the_backup_stays(plumbing, clock):
    books_by_phone(plumbing, ZEB)
    forget(plumbing)
    books_by_phone(plumbing, ZEB)

    with undone_by_a_restore():
        clock.now += timedelta(hours=1)

    assert Appointment.objects.get().name == ZEB.name


def test_a_customer_with_no_number_is_erased_again_and_the_next_to_have_their_id_is_not(
    plumbing, clock
):
    with undone_by_a_restore():
        earlier = Contact.objects.create(tenant=plumbing, name="Made and erased since")
        erase(find_person(plumbing, earlier).dossier, by="Sam", now=clock.now)
    clock.now += timedelta(minutes=1)
    heir = Contact.objects.create(tenant=plumbing, pk=earlier.pk, name="Heir")
    unnumbered = Contact.objects.create(tenant=plumbing, name="No number")

    with undone_by_a_restore():
        erase(find_person(plumbing, unnumbered).dossier, by="Sam", now=clock.now)

    assert list(Contact.objects.all()) == [heir]


def test_each_way_of_saying_no_outlasts_a_restore(plumbing, clock):
    campaign = Campaign.objects.get()
    launch(campaign, DANA, RAJ, ZOE)

    with undone_by_a_restore():
        Phone(plumbing, DANA).says("STOP")
        Phone(plumbing, IDA.number).says("STOP")  # The backup has never heard of her.
        Phone(plumbing, RAJ).says("Hello")
        handover.pause(Thread.objects.get(address=RAJ), clock.now)
        consent.end_consents(Consent.objects.filter(number=ZOE), clock.now)

    assert consent.has_opted_out(plumbing, DANA) and consent.has_opted_out(plumbing, IDA.number)
    assert Thread.objects.get(address=RAJ).paused
    assert consent.consent_for(plumbing, ZOE, clock.now) is None
    assert tick(campaign) is None


def test_a_key_revoked_or_deleted_since_the_backup_stays_shut(plumbing, clock):
    revoked, deleted, kept = (issue_key(plumbing, name)[0] for name in ("a", "b", "c"))

    with undone_by_a_restore():
        ApiKey.objects.filter(pk=revoked.pk).update(revoked_at=clock.now)
        ApiKey.objects.filter(pk=deleted.pk).delete()

    assert list(ApiKey.objects.filter(revoked_at=None)) == [kept]


def test_a_lost_ledger_revokes_no_key(plumbing):
    key, _ = issue_key(plumbing, "a")

    with undone_by_a_restore(ledger_survives=False):
        pass

    assert list(ApiKey.objects.filter(revoked_at=None)) == [key]


def test_nothing_that_was_waiting_leaves_again(plumbing, twilio, clock, settings, mailoutbox):
    settings.EMAIL_HOST = "localhost"
    user = plumbing.membership_set.get().user
    user.email = "owner@example.com"
    user.save()
    books_by_phone(plumbing, ZEB)
    book(plumbing, at(3, 10), caller_number=IDA.number)
    rings(plumbing, DANA, "I can smell gas", hang_up=False)
    Phone(plumbing, RAJ).writes("What are your hours?")
    emails.email_team(plumbing, subject="A lead", body="Hello", now=clock.now)
    waiting = Message.objects.filter(status="queued").count()
    assert waiting and WebhookDelivery.objects.filter(status="waiting").exists()

    with undone_by_a_restore():
        clock.now = at(2, 15)
    for sweep in (reminders.sweep, send.sweep, emails.sweep, on_call.ring_on_call, send_all):
        sweep(clock.now)

    assert twilio.requests == [] and mailoutbox == []
    assert Message.objects.filter(status="uncertain", reviewed_at=None).count() >= waiting
    assert not Message.objects.filter(status__in=["queued", "waiting", "blocked"]).exists()
    assert "may not have been answered" in Thread.objects.get(address=RAJ).attention
    assert Email.objects.get().status == "failed"
    assert set(WebhookDelivery.objects.values_list("status", flat=True)) == {"failed"}
    assert Emergency.objects.get().acknowledged_at is None
    assert not Call.objects.filter(ended_at=None).exists()


def test_a_transporter_who_was_due_is_not_rung_again(plumbing, clock):
    transporter = Transporter.objects.create(tenant=plumbing, name="Kestrel", phone=ZEB.number)
    note_consent(transporter, "A vendor form.", clock.now)
    lane = {"origin": "Jaipur", "destination": "Surat", "truck": "32 ft", "tonnes": 15}
    rates = {"anchor": 40_000, "concession": 42_000, "ceiling": 45_000}
    load = Load.objects.create(tenant=plumbing, loading_on=at(9, 9).date(), **lane, **rates)
    start_round(load, [transporter], now=clock.now)

    with undone_by_a_restore():
        clock.now += timedelta(days=1)

    assert list(Negotiation.objects.values_list("in_round", "next_call_at")) == [(False, None)]


@pytest.mark.parametrize("ledger_survives", [True, False])
def test_a_campaign_goes_on_from_where_it_had_got_to(plumbing, clock, ledger_survives):
    campaign = Campaign.objects.get()
    launch(campaign, DANA, RAJ, ZOE)

    with undone_by_a_restore(ledger_survives=ledger_survives):
        first = tick(campaign).to
        clock.now += timedelta(minutes=4)
    SendingHold.objects.all().delete()

    rest = [tick(campaign, clock.now + timedelta(hours=hours)) for hours in (1, 2, 3)]
    assert {text.to for text in rest if text} == {DANA, RAJ, ZOE} - {first}
    assert Pitch.objects.get(prospect__number=first).stage == "stopped"


def test_with_no_ledger_ori_answers_but_starts_nothing_until_a_person_resumes(
    plumbing, owner, twilio, clock
):
    campaign = Campaign.objects.get()
    launch(campaign, DANA)
    book(plumbing, at(3, 10), caller_number=IDA.number)
    with undone_by_a_restore(ledger_survives=False):
        pass
    clock.now = at(2, 15)

    reminders.sweep()
    [notice] = notify(plumbing, Role.CALLER, key="new", body="Booked", caller_number=RAJ)
    assert tick(campaign, clock.now) is None and "on hold" in dialling.hold_up(plumbing)
    assert list(Message.objects.filter(status="sent")) == [notice]
    assert "Sending is on hold" in owner.get(reverse("admin:index")).text

    hold = SendingHold.objects.get()
    assert "carrier" in owner.get(reverse("admin:tenants_sendinghold_change", args=[hold.pk])).text
    owner.post(reverse("admin:clear", args=["restores", hold.pk]))
    clock.now += timedelta(hours=1)
    reminders.sweep()

    assert tick(campaign, clock.now).to == DANA
    assert Message.objects.get(kind="reminder").status == "sent"


@pytest.mark.parametrize("spoil", ["damage", "another key"])
def test_a_ledger_that_cannot_be_read_is_not_trusted(plumbing, clock, settings, spoil):
    books_by_phone(plumbing, ZEB)
    with undone_by_a_restore():
        forget(plumbing)
        if spoil == "damage":
            next(settings.MEDIA_ROOT.glob("ledger/**/erasure-*")).write_text("{")
        else:
            settings.SECRET_KEY = "another"

    assert SendingHold.is_on(plumbing.pk)
    call_command("resume_sending")
    assert not SendingHold.is_on(plumbing.pk)


def test_the_ledger_is_read_under_an_old_key(plumbing, settings):
    books_by_phone(plumbing, ZEB)
    with undone_by_a_restore():
        forget(plumbing)
        settings.SECRET_KEY_FALLBACKS, settings.SECRET_KEY = [settings.SECRET_KEY], "another"

    assert rows_like(ZEB.marks) == {} and not SendingHold.objects.exists()
