import re
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ori.booking.business import Business
from ori.dialogue import effects, events
from ori.dialogue.engine import resumed, step
from ori.dialogue.findings import Certainty, Found
from ori.dialogue.readers.reading import Sources, read
from ori.dialogue.state import Caller, State, Visit
from outreach.hooks import demo
from outreach.inbound import questions
from outreach.inbound.assistant import THREAD
from outreach.models import Channel, Consent, Lead, Message, Thread
from outreach.threads import handover
from tenants.customers.contacts import remember_contact
from tenants.models import Appointment, ChosenTime
from tenants.scheduling import booking
from tenants.scope import across_tenants, tenant_scope
from tests.outreach.phone import Phone
from tests.standins.chat import ChatServer
from tests.tenants.diary import CALLER, NOW, at, book

SLOW = pytest.mark.slow
TO_READ_BACK = ["Can I book a call tomorrow at 10?", "Dana Whitfield", "dana@example.com"]


def talk(phone, *texts):
    return [phone.says(text) for text in texts][-1]


@pytest.fixture
def phone(agency):
    return Phone(agency)


def test_a_call_is_booked_on_a_yes_to_the_read_back(phone):
    read_back = talk(phone, *TO_READ_BACK)
    assert "Dana Whitfield" in read_back and "Tuesday, March 2 at 10:00 AM EST" in read_back
    assert not Appointment.objects.exists()
    assert phone.says("YES").count("booked for Tuesday, March 2 at 10:00 AM") == 1
    call = Appointment.objects.get()
    assert (call.starts_at, call.ends_at, call.phone) == (at(2, 10), at(2, 10, 30), CALLER)
    lead = Lead.objects.get()
    assert (lead.name, lead.email, lead.booked_for) == (call.name, "dana@example.com", at(2, 10))
    assert lead.summary == "Needs: Asked to book a call."
    assert not Consent.objects.exists()


def test_the_agency_s_slots(agency):
    slots = booking.open_slots(agency, NOW)
    assert (slots[0], slots[-1]) == (at(1, 13), at(8, 16))
    assert {(slot.minute, slot.weekday() < 5) for slot in slots} == {(0, True)}


@pytest.mark.parametrize(
    "burst",
    [
        ["yes", "wait, no"],
        ["Yes but make it 11"],
        ["yes, 3pm"],
        ["Yes, if it's free"],
        ["maybe"],
        ["yes, my name is Dana Whitford"],
        ["bot", "yes"],
    ],
)
def test_anything_short_of_a_clear_yes_books_nothing(phone, burst):
    talk(phone, *TO_READ_BACK)
    assert phone.says(*burst)
    assert not Appointment.objects.exists()


def test_a_yes_that_echoes_the_time_books(phone):
    assert "booked" in talk(phone, *TO_READ_BACK, "Yes, 10am is right")


def test_a_yes_to_a_colleague_is_not_a_yes_to_ori(phone, staff):
    talk(phone, *TO_READ_BACK)
    handover.reply_as(staff, phone.thread, key="k", body="Is this Dana?", now=phone.now)
    handover.hand_back(phone.thread)
    assert "Shall I book that?" in phone.says("Yes")
    assert "booked" in phone.says("Yes")


def test_a_text_keeps_its_time_for_a_short_while(agency, phone):
    talk(phone, *TO_READ_BACK)
    soon, later = (booking.open_slots(agency, NOW + timedelta(minutes=n)) for n in (9, 11))
    assert at(2, 10) not in soon and at(2, 10) in later
    phone.wait(hours=2)
    assert "booked for" in phone.says("Yes")
    assert not ChosenTime.objects.exists()


def test_a_texter_whose_time_lapsed_and_went_is_told(agency, phone):
    phone.says(TO_READ_BACK[0])
    phone.wait(minutes=11)
    Phone(agency, "+14165550143", now=phone.now).says(TO_READ_BACK[0])
    assert "just been taken" in phone.says(TO_READ_BACK[1])


def test_a_slot_taken_meanwhile_is_not_confirmed(agency, phone):
    talk(phone, *TO_READ_BACK)
    book(agency, at(2, 10), caller_number="+14165550177", by_hand=True)
    assert "just been taken. I have Tuesday" in phone.says("Yes")


def test_a_yes_after_the_time_has_passed_gets_new_times(phone):
    talk(phone, *TO_READ_BACK)
    phone.wait(days=2)
    assert "I have Wednesday" in phone.says("Yes")


def test_a_person_is_remembered_across_days_and_channels(agency, phone):
    talk(phone, *TO_READ_BACK, "Yes")
    later = Phone(agency, now=at(2, 8), channel=Channel.WHATSAPP)
    assert later.says("Hello") == "Hi, Dana. How can I help?"
    assert "?" not in later.says("What are your hours?")
    assert "You're booked for Tuesday" in later.says("Can we set up a call?")


def test_a_name_given_on_the_phone_is_not_asked_for(agency, phone):
    remember_contact(agency, caller_number=CALLER, name="Priya Raman", phone="", address="")
    assert "That's Priya Raman" in talk(phone, TO_READ_BACK[0], "skip")


def test_moving_and_cancelling_are_read_back_first(agency, phone):
    call = book(agency, at(2, 10))
    assert "would move to Thursday" in phone.says("Can we move my call to Thursday at 2?")
    assert "has moved" in phone.says("yes")
    assert "left it" in talk(phone, "Please cancel my call", "no")
    assert "is cancelled" in talk(phone, "I need to cancel the meeting", "yes")
    call.refresh_from_db()
    assert (call.starts_at, call.status) == (at(4, 14), "cancelled")
    assert not any(re.search("(?i)(reply|text) cancel", text) for text in phone.inbox)


def test_a_visit_needs_a_job_and_an_address(plumbing):
    phone = Phone(plumbing)
    offer = talk(
        phone, "Can you stop by tomorrow?", "My sink leaks", "Sam Lee", "42 Elm St, Toronto"
    )
    assert "I have Tuesday, March 2" in offer
    assert "44 Elm Street" in talk(phone, "It's 44 Elm St", "11")
    phone.says("Yes")
    visit = Appointment.objects.get()
    assert (visit.address, visit.starts_at) == ("44 Elm Street, Toronto", at(2, 11))


def test_a_hidden_whatsapp_user_is_asked_for_a_number(agency):
    phone = Phone(agency, "CA.1349120865", channel=Channel.WHATSAPP)
    assert "best number" in talk(phone, *TO_READ_BACK)
    assert "You're booked" in talk(phone, "647 555 0177", "yes")
    assert "You're booked" in phone.says("When is my call?")
    assert not Message.objects.filter(to="+16475550177").exists()


@pytest.mark.parametrize(
    "text", ["I don't want to book a call", "Do I need to book a call?", "Is hosting available?"]
)
def test_no_times_are_offered_unless_asked_for(phone, text):
    assert "March" not in phone.says(text)


def test_what_it_does_not_know_goes_to_the_team(agency, phone):
    assert "I don't know that" in phone.says("Do you have an office in Paris?")
    assert not phone.thread.is_silent(phone.now)
    assert "office in Paris?" in Thread.objects.get().attention
    assert "office in Paris?" in Message.objects.get(to=agency.owner_number).body


def test_it_invents_no_price(phone, monkeypatch):
    near = Found("We take Visa.", Certainty.NEAR)
    monkeypatch.setattr(questions.replies, "look_up", lambda *_, **__: near)
    assert "can't quote prices" in phone.says("What do you charge?")


@pytest.mark.parametrize(
    ("proposed", "is_used"),
    [
        ("A website costs $1,900.", False),
        ("A website costs $2,400. Shall I book you in?", False),
        pytest.param("A website costs $2,400. Our designers are famous.", False, marks=SLOW),
        pytest.param("The cost of a website is $2,400.", True, marks=SLOW),
    ],
)
def test_a_model_may_reword_an_answer_but_not_add_to_it(
    phone, monkeypatch, settings, proposed, is_used
):
    quoted = "A website costs $2,400."
    monkeypatch.setattr(questions.replies, "look_up", lambda *_, **__: Found(quoted))
    monkeypatch.setattr(questions, "DEADLINE_S", 60)
    with ChatServer(proposed) as model:
        settings.ORI_CHAT_URL, settings.ORI_CHAT_MODEL = model.url, "any"
        reply = phone.says("How much is a website?")
    assert len(model.requests) == 1
    assert reply.endswith(f"Agency. {proposed if is_used else quoted} Can I get your name?")


def test_a_lead_is_kept_with_no_booking(phone):
    talk(phone, "I need a new website", "Dana", "it's DANA@example.com", "no thanks")
    lead = Lead.objects.get()
    assert (lead.name, lead.email, lead.booked_for) == ("Dana", "dana@example.com", None)
    assert "new website" in lead.summary


def test_three_misses_fetch_a_person(phone):
    assert "in touch" in talk(phone, "Book a call", "qwerty", "asdf", "zxcv")


@pytest.mark.slow
def test_answers_come_from_the_business_s_documents(db):
    with across_tenants():
        agency = demo.agency()
    with tenant_scope(agency):
        phone = Phone(agency)
        assert "$2,400" in phone.says("how much for a website?")
        assert "I don't know" in phone.says("Do you repair bicycles?")


TEXTS = [
    *TO_READ_BACK,
    *["yes", "no", "ok", "later", "the first one", "Friday", "bot", "cancel my call", "thanks"],
    *["move my call", "never mind", "42 Elm St", "how much?", "the name", "", "{name}"],
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(TEXTS) | st.text(max_size=30), max_size=12), st.booleans())
def test_only_the_slot_just_read_back_is_ever_booked(texts, books_calls):
    slots = tuple(at(day, hour) for day in (2, 5) for hour in (10, 11, 14))
    business = Business("Acme", "America/Toronto", books_calls=books_calls)
    state, last_reply = State(business, Caller(CALLER), THREAD), ""
    for text in [TO_READ_BACK[0], *texts]:
        state = resumed(state, NOW)
        event = read(events.Said(text), state, NOW, Sources())
        while event:
            taken = step(state, event, NOW)
            state, event = taken.state, None
            for effect in taken.effects:
                match effect:
                    case effects.FindSlots():
                        event = events.SlotsFound(slots)
                    case effects.Book(details):
                        start = details.starts_at
                        assert start in slots and details.name in last_reply
                        assert f"March {start.day} at {start.hour % 12}:00" in last_reply
                        assert "book that?" in last_reply
                        event = events.Booked(Visit(1, start, details.name, CALLER, "", ""))
                    case effects.Speak(reply):
                        last_reply = reply


def on_file(agency, name, **details):
    contact = agency.contact_set.create(name=name, **details)
    contact.identities.create(tenant=agency, value=CALLER)


def customers(agency):
    return dict(agency.contact_set.values_list("name", "email"))


@pytest.mark.parametrize(
    ("known", "words", "name"),
    [
        ("Alice", "I'm Dana Whitfield", "Dana Whitfield"),
        ("Alice Wu", "No, my name is Dana Whitfield", "Dana Whitfield"),
        ("Alice Wu", "Dana Whitfield", "Dana Whitfield"),
        ("Alice Wu", "this is dana", "Dana"),
        ("Eric Smith", "I'm Erica", "Erica"),
        ("Eric Smith", "It's Erica Smith", "Erica Smith"),
    ],
)
def test_a_second_person_on_a_number_leaves_the_first_one_s_record_alone(
    phone, agency, known, words, name
):
    on_file(agency, known, email="first@example.com")
    assert f"That's {name}," in talk(phone, TO_READ_BACK[0], f"{words}, dana@example.com")
    phone.says("yes")
    assert Appointment.objects.get().contact.name == name
    assert customers(agency) == {known: "first@example.com", name: "dana@example.com"}


def test_a_second_person_is_not_given_the_first_one_s_email(phone, agency):
    on_file(agency, "Alice Wu", email="alice@example.com", unverified=["name"])
    assert "email" in phone.says("Hi, I'm Dana Whitfield. Can I book a call tomorrow at 10?")
    talk(phone, "skip", "yes")
    assert customers(agency) == {"Alice Wu": "alice@example.com", "Dana Whitfield": ""}


def test_a_lead_is_not_replaced_by_the_next_person_on_its_number(phone, agency):
    talk(phone, "I need a new website", "Alice Wu", "alice@example.com", "no thanks")
    phone.says("I'm Dana Whitfield, dana@example.com")
    assert customers(agency) == {"Alice Wu": "alice@example.com"}
    assert "From Dana Whitfield, dana@example.com." in Lead.objects.get().summary


@pytest.mark.parametrize("is_named_first", [True, False])
def test_changing_another_person_s_booking_leaves_their_record_alone(phone, agency, is_named_first):
    on_file(agency, "Alice Wu", email="alice@example.com")
    book(agency, at(2, 10), name="Alice Wu")
    texts = ["Can we move the call to Thursday at 2?", "I'm Dana Whitfield, dana@example.com"]
    talk(phone, *(reversed(texts) if is_named_first else texts), "yes")
    assert Appointment.objects.get().starts_at == at(4, 14)
    assert customers(agency)["Alice Wu"] == "alice@example.com"
