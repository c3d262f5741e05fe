"""A business's rules from Twilio's webhooks to Twilio's API. Only the audio is left out."""

from datetime import datetime, timedelta

import pytest
from django.conf import settings
from django.urls import reverse

from calls.simulation.phone import sid
from calls.telephony.on_call import ring_on_call
from calls.telephony.outbound import end_hung_up_call
from calls.voice import slots
from calls.voice.call_records import CallRecords
from ori.dialogue.events import Said
from ori.dialogue.outcomes import Next
from outreach.inbound import replying
from outreach.models import Message, Thread
from outreach.notices import reminders
from tenants.customers.contacts import find_contact, remember_contact
from tenants.events.outbox import deliver_pending
from tenants.models import Appointment, OnCall, Tenant, Transfer
from tenants.scheduling import booking
from tests.calls.telephony.conftest import verbs
from tests.outreach.phone import send_all
from tests.tenants.diary import CALLER, DETAILS, NOW, at, book

OWNER, NIGHTS, WEEKENDS = "+14165550101", "+14165550121", "+14165550122"
MIKE, BILLING = "+14165550131", "+14165550132"
LEAK = "My kitchen sink is leaking"
BURST = "A pipe has burst and it's flooding. Can I speak to a person?"
PERSON = "Can I speak to a person?"
ANSWERS = {
    "name": "Dana Whitfield",
    "address": "42 Maple Avenue, Toronto",
    "phone": "This number is fine",
    "time": "Wednesday at ten",
    "confirm": "Yes",
    "check": "Yes",
}


class Customer:
    def __init__(self, ring, client, twilio):
        self.ring, self.client, self.twilio, self.now = ring, client, twilio, NOW

    def calls(self, *said):
        slots.heartbeat("worker:1", capacity=9, in_use=[])
        self.phone = self.ring()
        self.answer = self.phone.post()
        if "Connect" in verbs(self.answer):
            self.call_records = CallRecords(self.phone.call.pk, resuming=False)
            self.heard = self.call_records.tell(self.call_records.opening)
            for words in said:
                self.says(words)
        return self

    def says(self, words):
        self.heard = self.call_records.tell(Said(words))

    def answers(self, *, until):
        for _ in ANSWERS:
            if self.call_records.asking != until:
                self.says(ANSWERS[self.call_records.asking])
        assert self.call_records.asking == until
        return self

    def hangs_up(self):
        self.phone.status("completed")
        end_hung_up_call(self.phone.call.tenant_id, self.phone.call.pk)
        return self.waits()

    def is_put_through_to(self):
        if self.heard.next is not Next.TRANSFER:
            return None
        self.call_records.finish(Next.TRANSFER)
        return self.phone.post(self.answer.find("Redirect").text).find("Dial/Number").text

    def texts(self, body):
        self.now += timedelta(seconds=10)
        path = reverse("message-incoming")
        form = {"MessageSid": sid("SM"), "From": CALLER, "To": "+14165550100", "Body": body}
        signature = self.twilio.sign(settings.ORI_PUBLIC_URL + path, form)
        posted = self.client.post(path, form, headers={"X-Twilio-Signature": signature})
        assert posted.status_code == 200
        replying.answer(Thread.objects.get(address=CALLER), now=self.now)
        return self.waits()

    def waits(self, until=None):
        """The texts that have reached them since they last looked."""
        self.now, before = until or self.now, len(self.sent_to(CALLER))
        deliver_pending(Tenant.objects.get())
        send_all(self.now)
        return "\n".join(self.sent_to(CALLER)[before:])

    def sent_to(self, number):
        return [each["Body"] for each in self.twilio.messages if each["To"] == number]


@pytest.fixture
def dana(ring, client, twilio, monkeypatch):
    customer = Customer(ring, client, twilio)

    class Clock(datetime):
        @staticmethod
        def now(tz):
            return customer.now.astimezone(tz)

    # Below `timezone.now`, to which the models' defaults are already bound.
    monkeypatch.setattr("django.utils.timezone.datetime", Clock)
    return customer


@pytest.fixture
def team(plumbing):
    for number, hours in {NIGHTS: "Mon-Fri 17:00-08:00", WEEKENDS: "Sat-Sun 00:00-23:59"}.items():
        OnCall.objects.create(tenant=plumbing, name=hours[:3], number=number, hours=hours)
    for name, number in {"Mike": MIKE, "billing": BILLING}.items():
        Transfer.objects.create(tenant=plumbing, name=name, number=number)


def test_a_caller_who_hung_up_finishes_by_text(dana):
    text = dana.calls(LEAK).answers(until="time").hangs_up()
    assert text.startswith("Demo Plumbing") and text.endswith("Reply STOP to opt out.")
    assert "Which" in dana.texts("Yes please")
    read_back = dana.texts("Wednesday at ten")
    assert "Dana Whitfield" in read_back and "42 Maple Avenue" in read_back
    assert "booked" in dana.texts("Yes")
    visit = Appointment.objects.get()
    assert (visit.starts_at, visit.job, visit.caller_number) == (at(3, 10), LEAK, CALLER)


def test_however_often_they_hang_up_they_are_texted_once_a_day(dana):
    assert dana.calls(LEAK).hangs_up()
    assert not dana.hangs_up()
    assert not dana.calls(LEAK).hangs_up()


@pytest.mark.parametrize("said", [(), ("What are your hours?",), ("Sorry, wrong number",)])
def test_someone_who_was_not_booking_is_not_texted(dana, said):
    assert not dana.calls(*said).hangs_up()


def test_nor_is_anyone_once_it_is_turned_off(dana):
    Tenant.objects.update(texts_back=False)
    assert not dana.calls(LEAK).hangs_up()


def test_nor_is_someone_who_opted_out(dana):
    dana.texts("STOP")
    assert not dana.calls(LEAK).hangs_up()


@pytest.mark.parametrize(("rang", "due"), [(at(1, 23), at(2, 9)), (at(6, 18, 30), at(7, 10))])
def test_it_waits_out_their_quiet_hours_however_long(dana, rang, due):
    dana.now = rang
    assert not dana.calls(LEAK).hangs_up()
    assert not dana.waits(due - timedelta(minutes=1))
    assert dana.waits(due)
    assert "name" in dana.texts("Yes please")


@pytest.mark.parametrize("since", ["booked", "wrote", "was blocked"])
def test_and_is_dropped_if_it_has_been_overtaken(dana, plumbing, since):
    dana.now = at(1, 23)
    dana.calls(LEAK).hangs_up()
    if since == "booked":
        book(plumbing, at(3, 10), now=at(1, 23, 30))
    elif since == "wrote":
        dana.texts("Never mind, I fixed it")
    else:
        Tenant.objects.update(blocklist=[CALLER])
    dana.waits(at(2, 9))
    assert Message.objects.get(kind="text_back").status == "blocked"


@pytest.mark.parametrize("by", ["ringing again", "the office"])
def test_someone_who_has_booked_another_way_is_not_still_booking_by_text(dana, plumbing, by):
    dana.calls(LEAK).answers(until="time").hangs_up()
    if by == "the office":
        book(plumbing, at(3, 10), key="by hand", caller_number="", phone=CALLER)
    else:
        dana.calls(LEAK).answers(until="confirm").says("Yes")
    dana.hangs_up()
    assert "Which" not in dana.texts("Ok great, thanks")
    assert Appointment.objects.count() == 1


def test_it_goes_by_sms_to_someone_who_once_wrote_by_whatsapp(dana, plumbing):
    Thread.objects.create(tenant=plumbing, address=CALLER, channel="whatsapp")
    assert dana.calls(LEAK).hangs_up()


def test_a_blocked_number_is_hung_up_on_and_troubles_nobody(dana, twilio):
    Tenant.objects.update(blocklist=[CALLER])
    assert verbs(dana.calls().answer) == ["Hangup"]
    dana.hangs_up()
    assert (dana.phone.call.disposition, twilio.messages, twilio.calls) == ("declined", [], [])


def test_a_blocked_number_s_texts_go_unanswered_but_danger_and_stop_count(dana, twilio):
    Tenant.objects.update(blocklist=[CALLER])
    for body in (LEAK, PERSON, BURST):
        dana.texts(body)
    assert not twilio.messages and not Thread.objects.get().attention
    assert "911" in dana.texts("I smell gas in the house")
    assert "gas" in dana.sent_to(OWNER)[0]
    dana.texts("STOP")
    assert Message.objects.filter(trace__rule="opt_out", kind="inbound").exists()


def test_blocking_one_number_blocks_no_other_business_s_caller(dana, rival, ring, worker):
    Tenant.objects.update(blocklist=[CALLER])
    assert "Connect" in verbs(ring(To="+16045550100").post())


@pytest.mark.parametrize(
    ("now", "after_hours", "said", "rung"),
    [
        (at(2, 3), "book", BURST, NIGHTS),
        (at(6, 12), "message", BURST, WEEKENDS),
        (at(2, 12), "on_call", BURST, OWNER),
        (at(2, 3), "book", PERSON, OWNER),
        (at(2, 3), "on_call", PERSON, NIGHTS),
        (at(2, 3), "message", PERSON, None),
        (NOW, "book", "Can I talk to Mike please?", MIKE),
        (NOW, "book", "Put me through to billing", BILLING),
        (NOW, "book", "I have a question about my invoice, I think I was charged twice", BILLING),
        (NOW, "book", "Can I talk to Susan please?", OWNER),
        (NOW, "book", "Hi, it's Mike, my kitchen sink is leaking", None),
    ],
)
def test_who_a_caller_is_put_through_to(dana, team, now, after_hours, said, rung):
    Tenant.objects.update(after_hours=after_hours)
    dana.now = now
    assert dana.calls(said).is_put_through_to() == rung


def test_a_routine_job_after_hours_is_offered_whoever_is_on_call(dana, team):
    Tenant.objects.update(after_hours="on_call")
    dana.now = at(6, 12)
    dana.calls(LEAK).answers(until="check").says("Yes please")
    assert dana.is_put_through_to() == WEEKENDS


def test_a_number_that_comes_back_to_ori_is_passed_over(dana, team):
    Tenant.objects.update(forwarding_number=MIKE)
    assert dana.calls("Can I talk to Mike please?").is_put_through_to() == OWNER


@pytest.mark.parametrize(("after_hours", "rung"), [("on_call", NIGHTS), ("book", OWNER)])
def test_when_ori_cannot_answer_at_night_the_rota_still_counts(dana, team, after_hours, rung):
    Tenant.objects.update(after_hours=after_hours)
    dana.now = at(2, 3)
    dana.calls()
    broken = dana.phone.post(dana.answer.find("Redirect").text)
    assert broken.find("Dial/Number").text == rung


def test_an_emergency_rings_the_rota_before_the_list(dana, team, twilio):
    Tenant.objects.update(on_call_numbers=[MIKE])
    dana.now = at(2, 3)
    dana.calls("I smell gas in the house")
    for minutes in (2, 4, 6):
        ring_on_call(dana.now + timedelta(minutes=minutes))
    assert [call["To"] for call in twilio.calls] == [NIGHTS, MIKE, NIGHTS]


def test_by_text_the_thread_is_handed_over_with_the_name(dana, team):
    dana.texts("Can I talk to Mike please?")
    assert "Mike" in Thread.objects.get().attention
    assert not dana.texts("Hello?")


def test_the_window_is_in_speech_and_in_every_text(dana):
    Tenant.objects.update(arrival_window_minutes=120)
    dana.calls(LEAK).answers(until="confirm").says("Yes")
    assert "between ten and noon" in dana.heard.text
    window = "Wednesday, March 3 between 10:00 AM and 12:00 PM"
    assert window in dana.hangs_up() and window in dana.sent_to(OWNER)[0]

    Tenant.objects.update(arrival_window_minutes=0)  # A promise once made stands.
    dana.now = at(2, 10)
    reminders.sweep()
    assert f"a reminder of your appointment on {window}" in dana.waits()

    Tenant.objects.update(arrival_window_minutes=120)
    booking.amend(Appointment.objects.get(), starts_at=at(4, 16), now=dana.now, **DETAILS)
    assert "moved to Thursday, March 4 between 4:00 PM and 5:00 PM" in dana.waits()


@pytest.mark.parametrize("address", ["9 Alder Lane, Toronto", ""])
@pytest.mark.parametrize("channel", ["call", "text", "call, then text"])
def test_what_was_never_confirmed_overwrites_nothing_on_file(dana, plumbing, address, channel):
    on_file = {"name": "Priya Raman", "phone": "+16475550177", "address": address}
    contact = remember_contact(plumbing, caller_number=CALLER, **on_file)
    contact.email = "priya@example.com"
    contact.save()
    said = [
        LEAK,
        "Actually my name is Dana Whitfield",
        "The address is 42 Maple Avenue, Toronto",
        "Call me on 416 555 0188",
        "My email is dana@example.com",
    ]
    if channel == "text":
        for body in said:
            dana.texts(body)
    else:
        dana.calls(*said).hangs_up()
        assert dana.phone.call.result["name"] == "Dana Whitfield"
    if channel != "call":
        dana.texts("Yes please" if channel != "text" else "Wednesday at ten")
    after = find_contact(plumbing, CALLER)
    assert (after.name, after.phone, after.email) == (contact.name, contact.phone, contact.email)
    assert after.address == address or not address
    assert not Appointment.objects.exists()


def test_a_new_customer_can_correct_what_they_have_just_typed(dana, plumbing):
    for body in (LEAK, "Dana Whitfeld", "Sorry, my name is Dana Whitfield"):
        dana.texts(body)
    assert find_contact(plumbing, CALLER).name == "Dana Whitfield"


@pytest.mark.parametrize("marks", [[], ["name"]])
@pytest.mark.parametrize("books", [True, False])
def test_a_second_caller_on_a_number_gets_a_record_of_their_own(dana, plumbing, books, marks):
    alice = {"name": "Alice Wu", "phone": "", "address": "", "unverified": marks}
    remember_contact(plumbing, caller_number=CALLER, **alice)
    dana.calls(f"Hi, this is Dana Whitfield. {LEAK}", "My email is dana@example.com")
    dana.answers(until="confirm")
    if books:
        dana.says("Yes")
        assert Appointment.objects.get().contact.name == "Dana Whitfield"
    dana.hangs_up()
    assert set(plumbing.contact_set.values_list("name", "email", "address")) == {
        ("Alice Wu", "", ""),
        ("Dana Whitfield", "dana@example.com", ANSWERS["address"]),
    }


def test_a_name_that_may_have_been_misheard_makes_no_second_customer(dana, plumbing):
    remember_contact(plumbing, caller_number=CALLER, name="Eric Smith", phone="", address="")
    dana.calls(f"This is Erica Smith. {LEAK}").answers(until="confirm").says("Yes")
    assert Appointment.objects.get().contact == plumbing.contact_set.get(name="Eric Smith")
