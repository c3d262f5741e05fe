import pytest
from django.test import Client

from outreach.compliance.consent import suppressed
from outreach.inbound import replying, responders
from outreach.inbound.responders import Outcome, Then
from outreach.models import Email, Message, Suppression, Thread
from outreach.threads.lookup import thread_for
from tenants.models import Appointment, Identity
from tests.outreach.phone import Phone, send_all
from tests.tenants.diary import CALLER, at, book, race

PATH = "/twilio/messages/incoming/"


@pytest.fixture
def post(twilio, settings):
    def post(body="Hello", *, signature=None, **fields):
        form = {"MessageSid": "SM1", "From": CALLER, "To": "+14165550120", "Body": body, **fields}
        signature = signature or twilio.sign(settings.ORI_PUBLIC_URL + PATH, form)
        return Client().post(PATH, form, headers={"X-Twilio-Signature": signature})

    return post


@pytest.fixture
def responder(agency, monkeypatch):
    """Gives the caller's thread to a function."""

    def use(function):
        monkeypatch.setitem(responders.RESPONDERS, "test", function)
        thread_for(agency, CALLER, responder="test")

    return use


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("body", ["Hello", "STOP"])
def test_twenty_parallel_copies_of_a_webhook_give_one_reply(
    agency, twilio, post, eager_tasks, body
):
    assert race(agency, 20, lambda n: post(body).status_code) == [200] * 20
    assert [text["To"] for text in twilio.messages] == [CALLER]
    assert (Message.objects.count(), Thread.objects.count(), Identity.objects.count()) == (2, 1, 1)


@pytest.mark.django_db(transaction=True)
def test_parallel_workers_answer_a_burst_once(agency):
    phone = Phone(agency)
    phone.writes("Hi")
    phone.writes("I'm Dana")
    assert race(agency, 8, lambda n: replying.answer(phone.thread, now=phone.now)) == [None] * 8
    assert Message.objects.filter(kind="reply").count() == 1


def test_only_a_signed_text_to_a_known_number_is_taken(agency, post):
    assert post(signature="wrong").status_code == post(To="+14165550199").status_code == 403
    assert post(From="12345").status_code == 200
    assert not Message.objects.exists()


def test_a_whatsapp_user_with_no_number_can_be_answered_and_opt_out(agency, twilio, post):
    hidden = {"From": "whatsapp:CA.1349120865", "To": "whatsapp:+14165550120"}
    post("", MediaUrl0="https://media.example/1", **hidden)
    thread = Thread.objects.get()
    replying.answer(thread, now=thread.active_at)
    send_all(thread.active_at)
    (text,) = twilio.messages
    assert (text["To"], text["From"]) == (hidden["From"], hidden["To"])
    assert "can't open attachments" in text["Body"]
    post("stop", MessageSid="SM2", **hidden)
    assert suppressed(agency, "CA.1349120865")


def test_an_opt_out_reaches_no_responder_and_is_acknowledged_once(agency, responder):
    seen = []
    responder(seen.append)
    phone = Phone(agency)
    assert "opted out" in phone.says("Tell me more", "Actually, take me off your list")
    assert phone.says("STOP") == phone.says("Hello?") == phone.says("YES") == ""
    assert seen == [] and suppressed(agency, CALLER)


def test_what_twilio_has_acknowledged_is_not_acknowledged_again(agency):
    assert Phone(agency).says("STOP", answered_by_twilio="STOP") == ""
    assert suppressed(agency, CALLER)


def test_an_acknowledgement_that_twilio_refuses_needs_nobody(agency, twilio):
    twilio.opted_out.add(CALLER)
    Phone(agency).says("STOP")
    assert Message.objects.get(kind="farewell").reviewed_at is not None


def test_start_and_help_in_both_languages(agency):
    phone = Phone(agency)
    assert "Demo Web Agency" in phone.says("HELP")
    assert "ARRET" in phone.says("aide")
    assert "vous ne recevrez plus" in phone.says("ARRÊT")
    assert "can get our texts again" in phone.says("START")
    assert "How can I help?" in phone.says("Hi")


def test_a_bare_cancel_opts_out_and_warns_the_owner(plumbing):
    book(plumbing, at(2, 10))
    assert "opted out" in Phone(plumbing).says("Cancel")
    warning = Message.objects.get(to=plumbing.owner_number).body
    assert "still booked for Tuesday, March 2 at 10:00 AM" in warning
    assert Appointment.objects.get().status == "booked"


def test_a_possible_opt_out_pauses_until_a_person_decides(agency):
    phone = Phone(agency)
    assert phone.says("How did you get my number?") == ""
    phone.wait(days=5)
    assert phone.says("bot") == ""
    assert suppressed(agency, CALLER) and not Suppression.objects.exists()
    assert "may have opted out" in Email.objects.get().body


def test_danger_is_answered_in_code_and_raised_with_the_owner(plumbing):
    assert "call 911" in Phone(plumbing).says("I smell gas in the basement")
    assert Message.objects.get(to=plumbing.owner_number).kind == "emergency"


def test_only_the_last_text_of_a_burst_prompts_a_reply(agency, responder):
    responder(lambda burst: Outcome(burst.text))
    phone = Phone(agency)
    first, second = phone.writes("one"), phone.writes("two")
    for message, replies in [(first, []), (second, ["one\ntwo"]), (second, ["one\ntwo"])]:
        replying.answer(phone.thread, now=phone.now, prompted_by=message.pk)
        send_all(phone.now)
        assert phone.inbox == replies


def test_a_text_that_arrives_mid_draft_joins_the_burst(agency, responder):
    phone = Phone(agency)

    def interrupted(burst):
        if burst.text == "one":
            phone.writes("two")
        return Outcome(burst.text)

    responder(interrupted)
    assert phone.says("one") == ""
    assert phone.says() == "one\ntwo"


def test_a_responder_that_fails_fetches_a_person(agency, responder):
    responder(lambda burst: 1 / 0)
    assert "in touch" in Phone(agency).says("Hello")


def test_a_responder_can_pass_to_booking(agency, responder):
    responder(lambda burst: Outcome("Great.", then=Then.BOOK))
    phone = Phone(agency)
    assert phone.says("Sure, tomorrow morning?").startswith("Great. I have Tuesday, March 2 at 9")
    assert phone.thread.responder == "assistant"


def test_two_machines_do_not_talk_for_ever(agency, responder, monkeypatch):
    monkeypatch.setattr(replying, "MOST_REPLIES_AN_HOUR", 2)
    responder(lambda burst: Outcome("Hello"))
    phone = Phone(agency)
    assert [phone.says("Away from my desk")[:7] for _ in range(4)] == [
        *["Hello"] * 2,
        "Someone",
        "",
    ]


def test_a_worker_s_death_delays_a_reply_but_does_not_lose_it(agency, responder):
    def die(burst):
        raise SystemExit

    responder(die)
    phone = Phone(agency)
    with pytest.raises(SystemExit):
        phone.says("Hello")
    responder(lambda burst: Outcome("Hi"))
    assert phone.says() == ""
    phone.wait(minutes=3)
    assert phone.says() == "Hi"
