"""The link in a confirmation text, and the page behind it."""

import re

import pytest
from django.core.cache import cache
from django.utils import timezone

from ori.language.gsm7 import is_gsm7, segments
from outreach.models import Message
from tenants.booking_page import views
from tenants.booking_page.links import path_to
from tenants.events import outbox
from tenants.models import Appointment, Change, Contact, Event
from tenants.scheduling import booking, holds
from tenants.scope import tenant_scope
from tests.outreach.phone import send_all
from tests.tenants.diary import CALLER, DETAILS, NOW, at, book


@pytest.fixture
def booked(plumbing, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    return book(plumbing, at(2, 10), unverified=["name", "address", "time"])


@pytest.fixture
def submit(client, booked):
    def post(**typed):
        shown = client.get(path_to(booked)).context["form"].initial
        response = client.post(path_to(booked), shown | typed)
        booked.refresh_from_db()
        return response

    return post


def texts(tenant, to):
    outbox.deliver_pending(tenant)
    return [each.body for each in Message.objects.filter(to=to)]


def test_only_the_customers_phone_gets_a_working_link(plumbing, booked, twilio, settings, client):
    settings.ORI_PUBLIC_URL = "https://ori.lakeshoreplumbing.example"
    [stored] = texts(plumbing, CALLER)
    Message.objects.update(created_at=NOW, due_at=NOW)
    send_all(NOW)
    sent = {each["To"]: each["Body"] for each in twilio.messages}
    [link] = re.findall(r"https://\S+", sent[CALLER])

    assert "9 Alder Lane" in client.get(link.removeprefix(settings.ORI_PUBLIC_URL)).text
    assert is_gsm7(sent[CALLER]) and segments(sent[CALLER]) == segments(stored) == 2
    assert link not in stored and "/b/" not in sent[plumbing.owner_number]


def test_there_is_no_link_without_a_public_address(plumbing, booked):
    assert "/b/" not in texts(plumbing, CALLER)[0]


def test_opening_it_changes_and_leaks_nothing(client, booked):
    response = client.get(path_to(booked))
    assert "Tuesday, March 2 at&nbsp;10:00" in response.text
    assert response.text.count("Please check") == 3
    assert response["Referrer-Policy"] == "no-referrer" and "noindex" in response["X-Robots-Tag"]
    assert "no-store" in response["Cache-Control"] and not response.cookies
    assert Appointment.objects.get().unverified and Event.objects.count() == 1


def test_confirming_clears_the_marks_and_tells_dispatch_once(plumbing, booked, submit):
    assert "UNVERIFIED: name, address, time. Priya" in texts(plumbing, plumbing.owner_number)[0]
    assert [submit().status_code for _ in range(2)] == [302, 302]
    assert booked.unverified == Contact.objects.get().unverified == []
    _, checked = texts(plumbing, plumbing.owner_number)
    assert "details checked" in checked and "UNVERIFIED" not in checked
    assert len(texts(plumbing, CALLER)) == 1


def test_a_correction_reaches_everyone_and_texts_no_new_number(plumbing, booked, submit):
    address = "19 Elder Lane\r\nScarborough"
    assert submit(name="Priya <b>R</b>", address=address, phone="905 555 0123").status_code == 302
    contact = Contact.objects.get()
    for row in (booked, contact):
        assert (row.address, row.phone) == ("19 Elder Lane, Scarborough", "+19055550123")
    assert "19 Elder Lane" in texts(plumbing, plumbing.owner_number)[-1]
    assert {each.to for each in Message.objects.all()} == {CALLER, plumbing.owner_number}
    assert [each.value for each in contact.identities.all()] == [CALLER]
    assert "9 Alder Lane, Toronto → 19 Elder" in Change.objects.get().what
    assert "<b>" not in submit(phone="12").text


def test_an_address_outside_the_area_goes_to_dispatch_instead(plumbing, booked, submit):
    submit()
    texts(plumbing, CALLER)
    assert "Ottawa is outside the area" in submit(address="4 Bank St, Ottawa").text
    assert (booked.address, booked.unverified) == (DETAILS["address"], ["address"])
    assert "4 Bank St, Ottawa, which is outside" in texts(plumbing, plumbing.owner_number)[-1]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ({"address": "19 Elder Lane"}, "Please add the town"),
        ({"name": " \0"}, "required"),
        ({"phone": "555 0123"}, "Include the area code"),
        ({"seen": "an earlier page"}, "changed while the page was open"),
    ],
)
def test_what_cannot_be_taken_is_explained_and_changes_nothing(booked, submit, typed, told):
    assert told in submit(**typed).text
    assert booked.unverified and Event.objects.count() == 1


@pytest.mark.parametrize(
    "address", ["Lot 4 Concession 2, Toronto", "19 elder lane toronto", "5-19 Elder Ln, Toronto ON"]
)
def test_addresses_are_taken_as_people_type_them(booked, submit, address):
    submit(address=address)
    assert booked.address == address


def test_a_calendar_that_is_down_loses_nothing(booked, submit, monkeypatch):
    def down(held):
        raise booking.CalendarUnavailable("No answer.")

    monkeypatch.setattr(holds, "write_outside", down)
    response = submit(name="Freya Raman")
    assert response.status_code == 503 and "Freya Raman" in response.text
    assert booked.name == DETAILS["name"]


def test_a_link_opens_its_own_booking_until_it_is_over(client, booked, rival, monkeypatch):
    with tenant_scope(rival):
        other = book(rival, at(2, 13))
        booking.cancel(other, now=NOW)
    own = path_to(booked)
    wrong = [own[:-1], own + "a", path_to(other)[:-16] + own[-16:], "/b/" + "z" * 29, "/b/-"]
    for path in [*wrong, path_to(other)]:
        assert client.get(path).status_code == client.post(path).status_code == 404
    monkeypatch.setattr(timezone, "now", lambda: at(2, 11))
    assert client.get(own).status_code == 404


def test_a_link_outlasts_a_new_secret_key(client, booked, settings):
    link = path_to(booked)
    settings.SECRET_KEY_FALLBACKS, settings.SECRET_KEY = [settings.SECRET_KEY], "another"
    assert client.get(link).status_code == 200


def test_changes_and_requests_are_limited(client, booked, submit):
    answers = [submit(name=f"Priya {n}").status_code for n in range(views.CHANGES_A_DAY + 1)]
    assert answers[-2:] == [302, 429] and booked.name == "Priya 4"
    cache.clear()
    answers = [client.get("/b/guess").status_code for _ in range(views.REQUESTS_A_MINUTE + 1)]
    assert answers[-2:] == [404, 429]
