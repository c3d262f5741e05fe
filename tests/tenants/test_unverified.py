import pytest

from tenants import scheduling
from tenants.contacts import remember_contact
from tenants.models import Contact, Event
from tests.tenants.diary import CALLER, DETAILS, NOW, at, book


def amend(appointment, **changes):
    usual = {**DETAILS, "starts_at": appointment.starts_at, "now": NOW}
    return scheduling.amend(appointment, **usual | changes)


def test_a_booking_and_its_customer_keep_the_marks(plumbing):
    booked = book(plumbing, at(2, 10), unverified={"time", "address", "name"})
    assert booked.unverified == ["name", "address", "time"]
    assert booked.contact.unverified == ["name", "address"]
    assert book(plumbing, at(2, 11), caller_number="").unverified == []
    with pytest.raises(ValueError, match="job"):
        book(plumbing, at(2, 12), unverified=["job"])


def test_only_a_detail_that_changes_loses_its_mark(plumbing):
    booked = book(plumbing, at(2, 10), unverified=["name", "address", "time"])
    assert scheduling.move(booked, starts_at=at(2, 11), now=NOW).unverified == ["name", "address"]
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
