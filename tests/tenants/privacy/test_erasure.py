import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from calls.loads.importing import note_consent
from calls.loads.rounds import objection_to
from calls.models import Call, Comparison, PastRate, Transporter
from outreach.compliance.consent import has_opted_out
from outreach.models import Channel, Message, PlaceSearch, Prospect, Suppression, Thread
from outreach.notices.roles import Role, notify
from outreach.sending import send
from outreach.threads import handover
from tenants.accounts import audit
from tenants.customers.contacts import find_contact
from tenants.events.outbox import deliver_pending, publish
from tenants.models import Appointment, Change, Contact
from tenants.models.experiments import Exposure
from tenants.privacy import registry
from tenants.privacy.erasure import CannotErase, erase
from tenants.privacy.gathering import tally
from tenants.privacy.people import CannotName, find_person
from tenants.scheduling import booking, holds, reconcile
from tenants.scope import tenant_scope
from tests.outreach.phone import Phone, send_all
from tests.tenants.api.samples import client_for
from tests.tenants.diary import at, book
from tests.tenants.experiments.designs import started
from tests.tenants.privacy.lives import (
    IDA,
    ZEB,
    books_by_phone,
    books_on_the_website,
    lives_a_full_life,
    open_for_business,
    rings,
    rows_like,
    stored,
)
from tests.tenants.scheduling.calendars.conftest import connect, google, loopback_calendars  # noqa: F401


def forget(tenant, who=ZEB.number, *, also=(), **options):
    dossier = find_person(tenant, who, also=also).dossier
    options = {"cancel_appointments": True, **options}
    return erase(dossier, by="Sam", now=timezone.now(), **options)


def keys(tenant, who=ZEB.number):
    return [each.key for each in find_person(tenant, who).lookalikes]


def test_every_model_is_declared_or_set_apart():
    ours = {
        model
        for app in settings.ORI_APPS
        for model in apps.get_app_config(app).get_models(include_auto_created=True)
        if model._meta.auto_created is not apps.get_model("tenants.User")
    }
    searched = {holding.model for holding in registry.holdings}
    assert ours - searched - set(registry.unsearched) == set(), "Declare these in a privacy.py."
    assert searched & set(registry.unsearched) == set()


def test_texts_to_a_wrong_mobile_go_with_the_booking(plumbing, owner, twilio, clock):
    booked = book(plumbing, at(2, 10), name=ZEB.name, caller_number=IDA.number)
    deliver_pending(plumbing)
    kept = {name: getattr(booked, name) for name in ("name", "address", "job", "starts_at")}
    booking.amend(booked, caller_number=ZEB.number, phone=ZEB.number, now=clock.now, **kept)
    assert Message.objects.filter(to=IDA.number).exists()

    forget(plumbing)

    assert not Message.objects.filter(to=IDA.number).exists()


def test_after_erasure_only_the_opt_out_knows_them(plumbing, owner, twilio, clock):
    started(plumbing, "greeting")
    lives_a_full_life(plumbing, ZEB, owner, twilio)
    clock.now += timedelta(hours=1)
    lives_a_full_life(plumbing, IDA, owner, twilio)
    # Unless the life reaches every table that can hold a person, the search below proves little.
    dossier = find_person(plumbing, ZEB.number, also=keys(plumbing)).dossier
    reached = {holding.model for holding, ids in dossier.found.items() if ids}
    elsewhere = {"CalendarEvent", "Comparison"}
    assert {h.model.__name__ for h in registry.holdings if h.model not in reached} == elsewhere
    hers, her_files = rows_like(IDA.marks), {k: v for k, v in stored().items() if IDA.first in v}
    assert her_files and Exposure.objects.count() == 2

    forget(plumbing, "(416) 555-0187", also=keys(plumbing))

    assert rows_like(ZEB.marks) == rows_like(re.escape(ZEB.number))
    assert list(rows_like(ZEB.marks)) == ["outreach_suppression"]
    assert Suppression.objects.get(number=ZEB.number).reason == "Kept when their data was erased."
    assert len(stored()) == 3 and not re.search(ZEB.marks, str(stored()))
    assert rows_like(IDA.marks) == hers and her_files.items() <= stored().items()
    assert Exposure.objects.count() == 1 and PastRate.objects.count() == 2
    assert Change.objects.first().what.startswith("Erased one person's data. Customer records: 2.")

    [text] = notify(plumbing, Role.CALLER, key="later", body="Hello", caller_number=ZEB.number)
    send_all(timezone.now() + timedelta(days=400))
    text.refresh_from_db()
    assert (text.status, text.reason) == ("blocked", "This number has opted out of texts.")
    again = Transporter.objects.create(tenant=plumbing, name="Again", phone=ZEB.number)
    note_consent(again, "A new form.", timezone.now())
    assert objection_to(again, timezone.now()) == "They have opted out."


def test_the_same_person_at_another_business_is_untouched(plumbing, rival, owner, twilio, clock):
    clock.now += timedelta(hours=2)
    with tenant_scope(rival):
        lives_a_full_life(rival, ZEB, open_for_business(rival), twilio)
    theirs, files, log = rows_like(tenant=rival), stored(), rows_like(ZEB.marks)["django_admin_log"]
    lives_a_full_life(plumbing, ZEB, owner, twilio)

    with tenant_scope(plumbing, rival):
        forget(plumbing, also=keys(plumbing))

    assert list(rows_like(ZEB.marks, tenant=plumbing)) == ["outreach_suppression"]
    assert (rows_like(tenant=rival), stored()) == (theirs, files)
    assert rows_like(ZEB.marks)["django_admin_log"] == log


@pytest.mark.parametrize("caller_id", [IDA.number, ""])
def test_someone_who_only_spoke_the_number_is_offered_and_left_alone(plumbing, owner, caller_id):
    books_by_phone(plumbing, ZEB)
    books_by_phone(plumbing, IDA, caller_id=caller_id, phone=ZEB.number[2:])
    assert Appointment.objects.get(name=IDA.name).phone == ZEB.number
    hers = rows_like(IDA.last)
    assert [each.title for each in find_person(plumbing, ZEB.number).lookalikes] == [
        f"Customer: {IDA.name}"
    ]

    forget(plumbing)

    assert rows_like(IDA.last) == hers and not rows_like(ZEB.last)


def test_a_website_customer_is_erased_from_their_page(plumbing, owner):
    books_on_the_website(plumbing, ZEB)
    assert not tally(find_person(plumbing, ZEB.number).dossier)
    forget(plumbing, Contact.objects.get())
    assert rows_like(ZEB.marks) == {}


def test_a_number_that_they_gave_is_offered_and_not_assumed(plumbing, owner):
    books_by_phone(plumbing, ZEB, phone=IDA.number[2:])
    books_by_phone(plumbing, IDA)
    assert keys(plumbing) == [IDA.number]
    forget(plumbing)
    assert Appointment.objects.get().name == IDA.name


def test_a_message_from_a_withheld_number_is_offered(plumbing, owner):
    lines = [f"My sink is leaking onto the {ZEB.secret}", ZEB.name, "42 Juniper Avenue, Toronto"]
    call = rings(plumbing, "", *lines, ZEB.number[2:])
    assert f"call:{call.pk}" in keys(plumbing)
    forget(plumbing, also=keys(plumbing))
    assert rows_like(ZEB.marks) == {}


def test_a_hidden_whatsapp_user_goes_with_what_they_booked(plumbing, owner):
    phone = Phone(plumbing, "CA.9aZ81", now=timezone.now(), channel=Channel.WHATSAPP)
    phone.says(f"I am {ZEB.name} and I want to speak to a person")
    details = {"name": ZEB.name, "phone": ZEB.number, "caller_number": ""}
    book(plumbing, at(2, 10), key=f"thread:{phone.thread.pk}:1", **details)
    deliver_pending(plumbing)
    forget(plumbing, "whatsapp:ca.9aZ81")
    assert rows_like(f"{ZEB.marks}|9aZ81") == {}


@pytest.mark.parametrize(
    "typed",
    ["416-555-0187", " 1 (416) 555.0187 ", "tel:+1 416 555 0187", "whatsapp:+14165550187"],
)
def test_a_number_may_be_typed_any_way(plumbing, typed):
    assert find_person(plumbing, typed).dossier.addresses == {ZEB.number}


@pytest.mark.parametrize(
    "typed", ["", "555 0187", "Zebedee", "zq@", "9" * 300, "416 555 0100", "\0"]
)
def test_what_names_nobody_is_refused(plumbing, typed):
    with pytest.raises(CannotName):
        find_person(plumbing, typed)


def test_an_email_names_one_customer_but_not_two(plumbing, owner):
    for who in (ZEB, IDA):
        books_by_phone(plumbing, who)
    Contact.objects.filter(name=ZEB.name).update(email=ZEB.email)
    assert find_person(plumbing, ZEB.email.upper()).dossier.addresses == {ZEB.number}
    Contact.objects.update(email=ZEB.email)
    both = find_person(plumbing, ZEB.email)
    assert not tally(both.dossier) and len(both.lookalikes) == 2


def test_a_namesake_keeps_their_entries_in_the_record(plumbing, owner):
    books_by_phone(plumbing, ZEB)
    namesake, deleted = (Contact.objects.create(tenant=plumbing, name=ZEB.name) for _ in "ab")
    for each in (find_contact(plumbing, ZEB.number), namesake, deleted):
        audit.record(each, f"Noted {each.pk}.", by="Sam")
    deleted.delete()
    forget(plumbing)
    assert [each.what for each in Change.objects.filter(subject=ZEB.name)] == [
        f"Noted {namesake.pk}."
    ]


def test_a_live_call_an_emergency_or_a_reply_in_the_making_must_finish_first(plumbing, owner):
    call = rings(plumbing, ZEB.number, "I can smell gas", hang_up=False)
    before = rows_like(ZEB.marks)
    with pytest.raises(CannotErase, match="on a call"):
        forget(plumbing)
    assert rows_like(ZEB.marks) == before
    Call.objects.filter(pk=call.pk).update(ended_at=timezone.now())
    with pytest.raises(CannotErase, match="emergency"):
        forget(plumbing)
    Phone(plumbing, IDA.number).writes("Hello")
    Thread.objects.update(drafting_until=timezone.now() + timedelta(minutes=1))
    with pytest.raises(CannotErase, match="answering"):
        forget(plumbing, IDA.number)


def test_an_appointment_to_come_is_cancelled_only_when_asked(plumbing, owner, twilio, google):  # noqa: F811
    book(plumbing, at(2, 10), name=ZEB.name, caller_number=ZEB.number)
    deliver_pending(plumbing)
    queued = list(Message.objects.values_list("pk", flat=True))
    with pytest.raises(CannotErase, match="appointment to come"):
        forget(plumbing, cancel_appointments=False)
    assert len(google.live) == 1 and len(queued) == 2

    forget(plumbing)
    for pk in queued:
        send.send(pk, now=timezone.now() + timedelta(days=400))
    reconcile.sweep()

    assert not google.live and not twilio.messages
    told = Message.objects.get()
    assert told.to == plumbing.owner_number and "March 2" in told.body
    assert rows_like(ZEB.marks) == {}
    assert book(plumbing, at(2, 10), key="another").status == "booked"


def test_news_of_a_booking_that_was_lost_goes_too(plumbing, owner):
    books_by_phone(plumbing, ZEB)
    for who in (ZEB, IDA):
        lost = dict.fromkeys(holds.DETAILS, who.street) | {"name": who.name, "phone": ZEB.number}
        publish(plumbing, reconcile.LOST, starts_at=at(2, 9).isoformat(), **lost)
    deliver_pending(plumbing)
    forget(plumbing)
    assert not rows_like(ZEB.last)
    assert list(rows_like(IDA.last)) == ["outreach_message", "tenants_event"]


def test_a_possible_opt_out_becomes_one_and_so_does_one_that_is_asked_for(plumbing, owner):
    for number in (ZEB.number, IDA.number, third := "+14165550111"):
        Phone(plumbing, number).writes("Hello")
    handover.pause(Thread.objects.get(address=ZEB.number), timezone.now())
    forget(plumbing)
    forget(plumbing, IDA.number, opt_out=True)
    forget(plumbing, third)
    assert [has_opted_out(plumbing, n) for n in (ZEB.number, IDA.number, third)] == [1, 1, 0]


def test_repeating_an_api_request_does_not_bring_them_back(plumbing, owner):
    api, once = client_for(plumbing), {"Idempotency-Key": "k"}
    booking = {"starts_at": at(2, 10).isoformat(), "name": ZEB.name, "phone": ZEB.number}
    first = api.post("/api/v1/appointments", booking, "application/json", headers=once)
    assert first.status_code == 201
    forget(plumbing, Contact.objects.get())
    again = api.post("/api/v1/appointments", booking, "application/json", headers=once)
    assert (again.status_code, again.json()["code"]) == (410, "erased")
    assert rows_like(ZEB.marks) == {}


def test_comparisons_and_place_searches_let_go_of_them(plumbing, owner, clock):
    ranking = [{"model": "m", "examples": [{"written": "At 42 Juniper Avenue?"}]}]
    for who in (ZEB, IDA):
        clock.now += timedelta(minutes=5)
        rings(plumbing, who.number, "My sink is leaking")
        run = {"created_at": clock.now + timedelta(minutes=1), "calls": 1, "ranking": ranking}
        Comparison.objects.create(tenant=plumbing, finished_at=run["created_at"], **run)
    Prospect.objects.create(tenant=plumbing, number=ZEB.number, place_id="his")
    PlaceSearch.objects.create(tenant=plumbing, results={"his": "added", "hers": "added"})
    forget(plumbing)
    assert [len(each.ranking[0]["examples"]) for each in Comparison.objects.all()] == [1, 0]
    assert PlaceSearch.objects.get().results == {"hers": "added"}


def test_when_storage_fails_the_rows_stay_for_another_try(plumbing, owner, monkeypatch):
    rings(plumbing, ZEB.number).recording.save("a.wav", ContentFile(b"RIFF"))

    def refuse(name):
        raise OSError("The bucket is out of reach.")

    with monkeypatch.context() as broken, pytest.raises(OSError):
        broken.setattr(default_storage, "delete", refuse)
        forget(plumbing)
    assert Call.objects.exists()
    forget(plumbing)
    assert stored() == {} and not Call.objects.exists()
