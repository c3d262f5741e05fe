"""Whose booking it is, wrong numbers, odd times and merging."""

import pytest

from ori.booking.details import Details
from ori.dialogue.effects import Book
from ori.language.names.likeness import is_one_name
from outreach.models import Message, Suppression, Thread
from outreach.threads.lookup import thread_for
from tenants.booking_page.links import path_to
from tenants.customers.contacts import find_contact, merge
from tenants.events import outbox
from tenants.models import Appointment, Change, Contact, Identity, Membership
from tenants.scheduling import booking
from tenants.scheduling.conversations import consult_diary
from tenants.scope import tenant_scope
from tests.tenants.console.pages import OpenForm
from tests.tenants.console.rows import words
from tests.tenants.diary import CALLER, DETAILS, NOW, at, book

RIGHT = "+14165550143"

pytestmark = pytest.mark.usefixtures("monday")


def booking_form(client, hour=10, **given):
    page = OpenForm(client, f"/admin/tenants/appointment/add/?starts_at=2027-03-02T{hour}:00")
    page.data |= {"caller_number": "416 555 0142", **given}
    return page


def amending(client, appointment):
    return OpenForm(client, f"/admin/tenants/appointment/{appointment.pk}/amend/")


def on_file():
    return {each.name: each.appointments.count() for each in Contact.objects.all()}


def texts(tenant):
    outbox.deliver_pending(tenant)
    return list(Message.objects.filter(recipient="caller").values_list("to", "body"))


@pytest.mark.parametrize(
    ("first", "second", "is_one"),
    [
        ("Rene", "René Côté", True),
        ("okafor, dana", "Dana Okafor", True),
        ("", "Dana", True),
        ("Dan Smith", "Ann Smith", False),
        ("Alice", "Bob", False),
    ],
)
def test_which_names_are_one(first, second, is_one):
    assert is_one_name(first, second) is is_one_name(second, first) is is_one


@pytest.mark.parametrize(
    ("is_same", "after"), [(True, {"Bob": 2}), (False, {"Alice": 1, "Bob": 1})]
)
def test_another_name_on_a_known_number_is_asked_about(owner, is_same, after):
    booking_form(owner, name="Alice", address="1 Ash Road").send()
    alice, page = Contact.objects.get(), booking_form(owner, 11, name="Bob", address="2 Birch Way")
    assert "The same customer: rename Alice to Bob" in page.send().text
    assert on_file() == {"Alice": 1}
    page.send(customer=alice.pk if is_same else "another")
    assert on_file() == after and Identity.objects.get().contact == alice
    assert Contact.objects.get(pk=alice.pk).address == ("2 Birch Way" if is_same else "1 Ash Road")
    booking_form(owner, 12, name="bob").send()
    assert Appointment.objects.count() == 3 and Contact.objects.count() == len(after)


def test_a_refused_booking_leaves_no_customer_behind(owner):
    booking_form(owner, name="Alice").send()
    assert "That time is taken" in booking_form(owner, name="Bob").send(customer="another").text
    assert on_file() == {"Alice": 1}


def test_each_name_that_is_typed_gets_a_record(plumbing):
    for hour, name in enumerate(["Eric Li", "Bob Li", "Erica Li", "erica", "Bob"], 10):
        book(plumbing, at(2, hour), name=name, phone="+16475550177")
    assert on_file() == {"Eric Li": 1, "Erica Li": 2, "Bob Li": 2}
    assert find_contact(plumbing, CALLER).name == "Eric Li"


def test_a_name_that_was_spelled_aloud_corrects_the_one_on_file(plumbing):
    book(plumbing, at(2, 10), name="Catherine Li")
    spelled = Book(Details("Katherine Li", CALLER, starts_at=at(2, 11)), None, is_spoken=True)
    consult_diary(spelled, plumbing, key="call:1", chooser="", caller_number=CALLER, now=NOW)
    assert on_file() == {"Katherine Li": 2}


@pytest.mark.parametrize(
    ("hours", "name", "after"),
    [
        ([10], "Erik Li", {"Erik Li": 1}),
        ([10], "Bob Li", {"Eric Li": 0, "Bob Li": 1}),
        ([10, 11], "Erica Li", {"Eric Li": 1, "Erica Li": 1}),
    ],
)
def test_renaming_a_booking_renames_its_customer_only_to_mend_a_slip(plumbing, hours, name, after):
    *_, last = (book(plumbing, at(2, hour), name="Eric Li") for hour in hours)
    booking.amend(last, **DETAILS | {"name": name}, starts_at=last.starts_at, now=NOW)
    assert on_file() == after


@pytest.mark.parametrize("field", ["caller_number", "phone"])
def test_a_customer_added_by_hand_is_the_one_who_is_booked(owner, plumbing, field):
    OpenForm(owner, "/admin/tenants/contact/add/").send(name="Carol Wu", phone="416-555-0142")
    assert thread_for(plumbing, CALLER).contact.name == "Carol Wu"
    booking_form(owner, name="Carol", **{"caller_number": "", field: CALLER}).send()
    assert on_file() == {"Carol Wu": 1}


def test_one_who_was_added_with_no_caller_id_is_found_too(owner, plumbing):
    carol = Contact.objects.create(tenant=plumbing, name="Carol", phone=CALLER)
    dave = Contact.objects.create(tenant=plumbing, name="Dave")
    booking_form(owner, name="Carol").send()
    url = owner.get(f"/admin/tenants/contact/{dave.pk}/timeline/").context["book_url"]
    OpenForm(owner, url).send(starts_at="2027-03-02T12:00", address="4 Dale Road")
    assert on_file() == {"Carol": 1, "Dave": 1} and find_contact(plumbing, CALLER) == carol


def test_correcting_a_job_does_not_undo_an_edit_to_the_customer(owner, plumbing):
    booked = book(plumbing, at(2, 10))
    Contact.objects.update(name="Priya Raman-Li", address="5 New Street")
    amending(owner, booked).send(job="Burst pipe")
    assert Contact.objects.values_list("name", "address").get() == (
        "Priya Raman-Li",
        "5 New Street",
    )


def test_giving_a_booking_another_name_is_asked_about(owner, plumbing):
    page = amending(owner, book(plumbing, at(2, 10)))
    assert "rename Priya Raman to Bob" in page.send(name="Bob").text
    page.send(customer="another")
    assert on_file() == {"Priya Raman": 0, "Bob": 1}


def test_a_merge_keeps_both_histories_and_every_detail(owner, plumbing):
    first = book(plumbing, at(2, 10), name="Carol", address="1 Ash Road").contact
    second = book(plumbing, at(2, 11), name="Carol Wu", caller_number=RIGHT).contact
    thread_for(plumbing, RIGHT)
    OpenForm(owner, f"/admin/tenants/contact/{second.pk}/change/").send(
        email="c@example.com", notes="Has a dog"
    )
    page = OpenForm(owner, f"/admin/tenants/contact/{first.pk}/merge/")
    assert "Carol Wu" in words(owner.get(page.url))
    assert words(page.send(other=second.pk)).count("Appointment for") == 2
    carol = Contact.objects.get()
    assert find_contact(plumbing, RIGHT) == find_contact(plumbing, CALLER) == carol
    assert Thread.objects.get().contact == carol and carol.email == "c@example.com"
    assert all(each in carol.notes for each in ["Has a dog", "Carol Wu", DETAILS["address"]])
    assert set(Change.objects.values_list("row", flat=True)) == {f"tenants.contact:{carol.pk}"}


def test_a_merge_prefers_what_is_verified(plumbing):
    heard = Contact.objects.create(tenant=plumbing, name="Karel", unverified=["name"])
    merge(heard, Contact.objects.create(tenant=plumbing, name="Carol"))
    assert Contact.objects.values_list("name", "unverified").get() == ("Carol", [])


def test_no_merge_crosses_businesses_or_is_a_viewer_s(owner, member, plumbing, rival, become):
    ours, twin = (Contact.objects.create(tenant=plumbing, name="Carol") for _ in range(2))
    with tenant_scope(rival):
        theirs = Contact.objects.create(tenant=rival, name="Carol")
        Membership.objects.create(tenant=rival, user=member, role="owner")
    url = f"/admin/tenants/contact/{ours.pk}/merge/"
    for other in (theirs.pk, ours.pk, "x"):
        assert "Nothing was merged" in owner.post(url, {"other": other}, follow=True).text
    become("viewer")
    assert owner.post(url, {"other": twin.pk}).status_code == 403
    assert Contact.objects.count() == 2


def test_a_wrong_mobile_is_corrected_everywhere(owner, plumbing, twilio):
    booking_form(owner, name="Alice").send()
    booked, stranger = Appointment.objects.get(), thread_for(plumbing, CALLER)
    outbox.deliver_pending(plumbing)
    old_link = path_to(booked)
    assert f"Ori is texting {RIGHT}" in amending(owner, booked).send(caller_number=RIGHT).text
    to, body = texts(plumbing)[-1]
    assert to == RIGHT and "you're booked for Tuesday" in body
    assert Message.objects.get(to=CALLER).status == "blocked"
    booked.refresh_from_db()
    stranger.refresh_from_db()
    assert booked.phone == booked.contact.phone == Identity.objects.get().value == RIGHT
    assert stranger.contact is None and on_file() == {"Alice": 1}
    assert [owner.get(link).status_code for link in (old_link, path_to(booked))] == [404, 200]


def test_the_right_number_leads_to_the_customer_on_file(plumbing):
    known = book(plumbing, at(2, 9), caller_number=RIGHT).contact
    wrong = book(plumbing, at(2, 10))
    booking.amend(wrong, **DETAILS, starts_at=at(2, 10), now=NOW, caller_number=RIGHT)
    assert Contact.objects.get() == known == wrong.contact and not find_contact(plumbing, CALLER)


def test_a_number_that_another_booking_uses_is_not_forgotten(plumbing):
    book(plumbing, at(2, 9))
    second = book(plumbing, at(2, 10))
    booking.amend(second, **DETAILS, starts_at=at(2, 10), now=NOW, caller_number=RIGHT)
    assert find_contact(plumbing, CALLER) == find_contact(plumbing, RIGHT) == second.contact


@pytest.mark.parametrize("is_move", [False, True])
@pytest.mark.parametrize(
    ("start", "warning"),
    [
        ("2027-02-26T10:00", "has passed. The customer is not texted."),
        ("2027-03-07T10:00", "on a day when you are closed"),
        ("2027-03-03T10:00", "on a day when you are closed"),
        ("2027-03-02T03:00", "outside your opening hours"),
    ],
)
def test_an_odd_time_is_asked_about_first(owner, plumbing, is_move, start, warning):
    plumbing.holiday_set.create(date=at(3, 0).date())
    page = amending(owner, book(plumbing, at(2, 10))) if is_move else booking_form(owner, name="Al")
    before, told = list(Appointment.objects.values()), len(texts(plumbing))
    assert "outside your opening hours" in page.send(starts_at="2027-03-02T04:00").text
    assert warning in page.send(starts_at=start).text
    assert list(Appointment.objects.values()) == before
    page.send()
    assert f"{Appointment.objects.get().starts_at.astimezone(plumbing.zone):%FT%R}" == start
    if "passed" not in warning:
        assert len(texts(plumbing)) == told + 1


def test_nobody_is_told_that_they_are_booked_for_last_week(plumbing):
    book(plumbing, at(1, 7), by_hand=True)
    plumbing.event_set.update(created_at=NOW)
    assert texts(plumbing) == []


def test_correcting_a_past_visit_asks_nothing(owner, plumbing):
    amending(owner, book(plumbing, at(1, 7), by_hand=True)).send(job="Burst pipe")
    assert Appointment.objects.get().job == "Burst pipe"


def test_it_does_not_claim_to_text_someone_who_has_opted_out(owner, plumbing, twilio):
    Suppression.objects.create(tenant=plumbing, number=CALLER)
    told = booking_form(owner, name="Alice").send().text
    assert "has opted out of texts" in told and "Ori is texting" not in told
