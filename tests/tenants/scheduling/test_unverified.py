import json

import pytest
from django.urls import reverse

from tenants.api.schemas import AppointmentOut
from tenants.console.diary import week_url
from tenants.customers.contacts import remember_contact
from tenants.events.outbox import deliver_pending
from tenants.models import Contact, Event
from tenants.models.webhooks import Topic, Webhook, WebhookDelivery
from tenants.privacy.gathering import gather
from tenants.privacy.registry import Dossier
from tenants.scheduling import booking
from tenants.scheduling.calendars.entries import Entry
from tests.tenants.api.samples import client_for
from tests.tenants.console.rows import words
from tests.tenants.diary import CALLER, DETAILS, NOW, at, book


def amend(appointment, **changes):
    usual = {**DETAILS, "starts_at": appointment.starts_at, "now": NOW}
    return booking.amend(appointment, **usual | changes)


def test_a_booking_and_its_customer_keep_the_marks(plumbing):
    booked = book(plumbing, at(2, 10), unverified={"time", "address", "name"})
    assert booked.unverified == ["name", "address", "time"]
    assert booked.contact.unverified == ["name", "address"]
    assert book(plumbing, at(2, 11), caller_number="").unverified == []
    with pytest.raises(ValueError, match="job"):
        book(plumbing, at(2, 12), unverified=["job"])


def test_only_a_detail_that_changes_loses_its_mark(plumbing):
    booked = book(plumbing, at(2, 10), unverified=["name", "address", "time"])
    assert booking.move(booked, starts_at=at(2, 11), now=NOW).unverified == ["name", "address"]
    assert amend(booked, address="19 Alder Lane", starts_at=at(2, 12)).unverified == ["name"]
    contact = Contact.objects.get()
    assert (contact.address, contact.unverified) == ("19 Alder Lane", ["name"])


def test_marks_alone_can_be_changed_and_that_is_no_amendment(plumbing):
    booked = book(plumbing, at(2, 10), unverified=["name", "address"])
    for _ in range(2):
        assert amend(booked, unverified=[]).unverified == []
    assert Contact.objects.get().unverified == []
    assert [each.kind for each in Event.objects.all()][1:] == ["appointment.checked"]


def test_what_is_unverified_never_replaces_what_is_verified(plumbing):
    def told(**details):
        given = {"name": "", "phone": "", "address": ""} | details
        remember_contact(plumbing, caller_number=CALLER, **given)
        contact = Contact.objects.get()
        return contact.name, contact.address, contact.unverified

    assert told(name="Pria", unverified=["name", "phone"]) == ("Pria", "", ["name"])
    assert told(name="Preeya", unverified=["name"]) == ("Preeya", "", ["name"])
    assert told(name="Priya") == ("Priya", "", [])
    misheard = {"name": "Freya", "address": "9 Elder Lane", "unverified": ["name", "address"]}
    assert told(**misheard) == ("Priya", "9 Elder Lane", ["address"])


def test_a_correction_leaves_no_misheard_customer_behind_a_withheld_number(plumbing):
    booked = book(plumbing, at(2, 10), caller_number="", name="Freya", unverified=["name"])
    amend(booked)
    assert list(Contact.objects.values_list("name", "unverified")) == [("Priya Raman", [])]


def test_the_console_shows_the_marks_until_someone_checks(plumbing, client, member):
    client.force_login(member)
    booked = book(plumbing, at(2, 10), unverified=["name", "address"])
    page = reverse("admin:tenants_appointment_change", args=[booked.pk])
    checked = reverse("admin:tenants_appointment_checked", args=[booked.pk])
    assert "Unverified name, address" in client.get(week_url(plumbing, at(2, 10).date())).text
    assert Entry.of(booked, uid="1").description.startswith("Unverified: name, address\n")

    client.get(checked)
    assert words(client.get(page)).count("Unverified") == 2
    assert "Unverified" not in words(client.post(checked, follow=True))
    assert Contact.objects.get().unverified == []


def test_editing_a_customer_clears_the_mark_on_what_was_edited(plumbing, client, member):
    client.force_login(member)
    contact = book(plumbing, at(2, 10), caller_number="", unverified=["name", "address"]).contact
    edit = DETAILS | {"name": "Freya", "identities-TOTAL_FORMS": 0, "identities-INITIAL_FORMS": 0}
    page = reverse("admin:tenants_contact_change", args=[contact.pk])
    assert "Toronto Unverified" in words(client.post(page, edit, follow=True))
    assert Contact.objects.get().unverified == ["address"]


def test_the_api_and_webhooks_give_the_marks_and_the_api_clears_them(plumbing):
    Webhook.objects.create(tenant=plumbing, url="https://localhost/", topics=Topic.values)
    url = f"/api/v1/appointments/{book(plumbing, at(2, 10), unverified=['phone']).pk}"
    api = client_for(plumbing)
    deliver_pending(plumbing)
    assert api.get(url).json()["unverified"] == ["phone"]
    assert api.patch(url, {"unverified": []}, "application/json").json()["unverified"] == []
    deliver_pending(plumbing)
    posted = [json.loads(each.body) for each in WebhookDelivery.objects.order_by("id")]
    assert [each["data"]["appointment"]["unverified"] for each in posted] == [["phone"], []]
    assert posted[1]["type"] == "appointment.changed"


def test_erasure_finds_a_webhook_stored_before_there_were_marks(plumbing):
    hook = Webhook.objects.create(tenant=plumbing, url="https://localhost/", topics=Topic.values)
    booked = book(plumbing, at(2, 10), caller_number="")
    old = AppointmentOut.model_validate(booked).model_dump_json(exclude={"unverified"})
    stored = hook.deliveries.create(tenant=plumbing, body=old)
    found = gather(Dossier(plumbing, picked={Contact: {booked.contact_id}}))
    assert any(
        each.model is WebhookDelivery and stored.pk in ids for each, ids in found.found.items()
    )
