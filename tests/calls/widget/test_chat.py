from datetime import timedelta

import pytest
from django.utils import timezone

from calls.models import Call, Emergency, Visit
from calls.voice.watchdog import end_dead_calls
from calls.widget import replying
from knowledge.answering.customers.replies import look_up
from knowledge.hooks.demo import stock
from outreach.models import Message
from tenants.events import outbox
from tenants.models import Appointment
from tests.calls.widget.visitors import ANSWERS, Visitor
from tests.tenants.diary import CALLER, at, book


def test_an_answer_cites_a_public_document_and_needs_no_cookie_or_call(visitor):
    assert not Visit.objects.exists()

    exchange = visitor.say("Are you insured?")

    assert "We are insured" in exchange["answer"]
    assert "Are you licensed and insured?" in exchange["citations"][0]["place"]
    assert visitor.history().json()["exchanges"] == [exchange]
    assert not visitor.client.cookies and not Call.objects.exists()


@pytest.mark.parametrize(
    "question", ["Is there a warranty on a new tap?", "Is street parking ok?", "Can I pay by cash?"]
)
def test_what_a_caller_is_told_a_visitor_is_too(visitor, plumbing, question):
    heard = look_up(question, tenant_id=plumbing.pk).text

    exchange = visitor.say(question)

    assert heard and heard in exchange["answer"] and len(exchange["citations"]) == 1
    assert " 0%" not in str(visitor.ask(exchange, "How sure are you?"))


def test_two_questions_are_answered_in_the_order_asked(visitor):
    said = visitor.say("Is there a warranty on a new tap? And do you take cash?")["answer"]

    assert said.index("warranty") < said.index("cash")


def test_what_a_caller_is_told_stays_off_a_widget_that_lacks_its_collection(visitor, widget):
    widget.collections.clear()

    assert visitor.say("Is there a warranty on a new tap?")["answer"] == replying.NOT_FOUND


def test_a_collection_that_was_not_chosen_is_never_quoted(visitor, plumbing, tmp_path):
    notes = tmp_path / "staff.md"
    notes.write_text("# Staff\n\n## What is the alarm code?\n\nThe alarm code is 4471.")
    stock(plumbing, "Staff", [notes], for_customers=False)

    outside = visitor.say("What is the alarm code?")
    deeper = visitor.ask(outside, "What is the alarm code?")
    visitor.say(ANSWERS["job"])
    mid_booking = visitor.say("What is the alarm code?")

    assert outside["answer"] == replying.NOT_FOUND
    assert "4471" not in str([outside, deeper, mid_booking]) and "Staff" not in str(outside)


def test_each_message_goes_to_whoever_can_answer_it(widget):
    expected = {
        "Hello!": "How can I help?",
        "What are your hours?": "Monday to Friday",
        "Do you cover Scarborough?": "we cover Scarborough",
        "Is a copper pipe better than a plastic one?": "couldn't find",
        "Can you tell me which brand of toilet is best?": "couldn't find",
        "Can you fix my toilet?": "your name",
        "My tap is leaking. Any chance today?": "your name",
        "Can I book for Tuesday?": "help with",
        "I'd like to speak to a person": "take a message",
    }
    for index, (text, words) in enumerate(expected.items()):
        assert words in Visitor(widget, address=f"198.51.100.{index}").say(text)["answer"], text


def test_a_visitor_books_but_the_number_they_give_is_never_texted(bare, plumbing):
    said = Visitor(bare).book()
    outbox.deliver_pending(plumbing)

    visit = Appointment.objects.get()
    assert (visit.name, visit.phone, visit.caller_number) == ("Alan Porter", "+14165550188", "")
    assert {each.to for each in Message.objects.all()} == {plumbing.owner_number}
    assert "70 King Street" in said[-2]["answer"] and "416-555-0188" in said[-2]["answer"]
    assert not any("calling" in each["answer"] for each in said)


def test_a_visitor_who_gives_a_customer_s_number_leaves_their_record_alone(bare, plumbing):
    number = "+14165550188"
    book(plumbing, at(2, 13), name="Alice Wu", phone=number, caller_number=number)
    before = plumbing.contact_set.values().get()
    visitor = Visitor(bare)
    visitor.say(f"I'm Alan Porter, alan@example.com. {ANSWERS['job']}")
    visitor.book()
    visitor.post("end/")

    assert Appointment.objects.get(caller_number="").contact.name == "Alan Porter"
    assert plumbing.contact_set.values().get(pk=before["id"]) == before


def test_claiming_a_number_opens_nobodys_appointments(bare, plumbing):
    theirs = book(plumbing, at(2, 13), name="Dana Secret")
    visitor = Visitor(bare, caller_number=CALLER)

    visitor.post("say/", text=f"Cancel my appointment, my number is {CALLER}", caller_number=CALLER)
    visitor.say("Yes")

    theirs.refresh_from_db()
    assert theirs.status == Appointment.Status.BOOKED
    assert "Dana" not in visitor.history().text
    assert Call.objects.get().caller_number == ""


def test_a_question_mid_booking_is_cited_and_the_booking_goes_on(visitor):
    visitor.say(ANSWERS["job"])

    assert visitor.say("Do you take Visa?")["citations"]
    assert visitor.asking == "name"
    assert "Alan" in visitor.say("Alan Porter")["answer"]


def test_a_message_for_a_person_reaches_the_owner_even_if_the_visitor_leaves(bare, plumbing):
    visitor = Visitor(bare)
    visitor.say("I'd like to speak to a person")
    visitor.say("Please ring me about my last invoice")

    assert visitor.post("end/").json()["asking"] == ""
    assert "last invoice" in Message.objects.get(to=plumbing.owner_number).body


def test_danger_goes_to_the_receptionist(bare):
    response = Visitor(bare).post("say/", text="I can smell gas")

    assert "call 911" in response.text
    assert Emergency.objects.exists() and "alerted" in response.text


def test_a_booking_that_timed_out_says_so(bare):
    visitor = Visitor(bare)
    visitor.say(ANSWERS["job"])
    end_dead_calls(timezone.now() + timedelta(hours=1))

    assert visitor.say("Alan Porter")["answer"] == replying.TIMED_OUT
