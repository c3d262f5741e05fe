"""Texts as phones send them."""

import importlib

import pytest

from outreach.compliance.consent import suppressed
from outreach.models import Message, Thread
from outreach.threads.lookup import thread_for
from tenants.models import Appointment
from tests.outreach.phone import Phone
from tests.tenants.diary import CALLER, NOW, at, book

TO_READ_BACK = ["my sink is leaking", "Sam Lee", "42 Elm St, Toronto", "tomorrow at 10"]


@pytest.fixture
def phone(plumbing):
    return Phone(plumbing)


def to_owner(tenant):
    return [each.body for each in Message.objects.filter(to=tenant.owner_number)]


@pytest.mark.parametrize("tapback", ["Liked “{}”", "Laughed at “{}”", "Reacted 👍 to “{}”"])
def test_a_tapback_is_never_read_as_their_words(phone, tapback):
    for text in TO_READ_BACK:
        reply = phone.says(text)
        assert phone.says(tapback.format(reply)) == ""
    assert not Appointment.objects.exists()
    phone.says("yes")
    assert Appointment.objects.get().name == "Sam Lee"


def test_an_auto_reply_is_neither_an_answer_nor_an_opt_out(plumbing, phone):
    phone.says(TO_READ_BACK[0])
    assert phone.says("I'm driving with Focus turned on. I'll see your message later.") == ""
    assert not suppressed(plumbing, CALLER) and "Thanks, Sam" in phone.says("Sam Lee")


@pytest.mark.parametrize(
    "robot",
    [
        ["Hello! How can I help you today?"],
        ["Sorry, I didn't understand that.", "Please choose an option from the menu."],
        ["Get 50% off SEO for your business! Reply to speak with an agent."],
        ["What is your order number?", "Could you give me your account PIN?"],
    ],
)
def test_two_robots_stop_within_three_replies(phone, robot):
    for text in (robot * 8)[:8]:
        phone.says(text)
    assert len(phone.inbox) <= 3


def test_a_casual_sentence_is_not_a_name(phone):
    phone.says(TO_READ_BACK[0])
    phone.says("just got home")
    assert phone.thread.name == ""


def test_a_corrected_number_is_taken(phone):
    for text in [*TO_READ_BACK, "no use 647 555 0177", "yes"]:
        phone.says(text)
    assert Appointment.objects.get().phone == "+16475550177"


def test_advice_is_given_even_when_the_same_text_opts_out(plumbing, phone):
    reply = phone.says("Stop texting me. I can smell gas in here")
    assert "call 911" in reply and "opted out" in reply
    assert suppressed(plumbing, CALLER) and "DANGER" in to_owner(plumbing)[0]


def test_advice_fits_the_hazard_and_reaches_a_thread_that_a_person_has(phone):
    phone.says("Can I talk to a real person?")
    reply = phone.says("my husband has chest pain and can't breathe")
    assert "medical emergency" in reply and "building" not in reply


def test_a_repeated_danger_alerts_the_owner_once(plumbing, phone):
    for _ in range(5):
        phone.says("I smell gas")
    assert len(to_owner(plumbing)) == 1


def test_a_message_reaches_the_owner_though_they_write_no_more(plumbing, phone):
    phone.says("you charged my card twice for the last visit")
    assert "charged my card twice" in to_owner(plumbing)[0] and phone.thread.attention


def stored_by_version_one(plumbing, **state):
    migration = importlib.import_module("outreach.migrations.0004_one_dialogue")
    thread = thread_for(plumbing, CALLER, name="Sam Lee")
    old = {"asked": ["name"], "misses": 0, "spoke_at": NOW.isoformat(), "email": ""} | state
    Thread.objects.filter(pk=thread.pk).update(state=migration.converted(old))


def test_a_booking_begun_before_the_upgrade_goes_on(plumbing, phone):
    details = {
        "name": "Sam Lee",
        "phone": CALLER,
        "address": {"number": "42", "street": "Elm Street", "town": "Toronto"},
        "job": {"description": "my sink leaks", "fit": 4, "service": "Leaks and pipes"},
    }
    offered = [at(2, 10).isoformat(), at(2, 13).isoformat()]
    stored_by_version_one(plumbing, goal="book", asking="time", details=details, offered=offered)
    phone.says("the second one")
    phone.says("yes")
    visit = Appointment.objects.get()
    assert (visit.job, visit.address, visit.starts_at) == (
        "my sink leaks", "42 Elm Street, Toronto", at(2, 13),
    )  # fmt: skip


def test_a_move_begun_before_the_upgrade_keeps_the_visits_details(plumbing, phone):
    visit = book(plumbing, at(2, 10))
    before = (visit.name, visit.address, visit.job)
    booking = {"id": visit.pk, "starts_at": visit.starts_at.isoformat()}
    stored_by_version_one(plumbing, goal="move", asking="time", booking=booking)
    phone.says("Thursday at 2")
    phone.says("yes")
    visit.refresh_from_db()
    assert (visit.name, visit.address, visit.job, visit.starts_at) == (*before, at(4, 14))
