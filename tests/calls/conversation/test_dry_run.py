"""A test, by call, text or preview, shows what would happen and changes nothing real."""

import random
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from calls.api.schemas import calls
from calls.conversation.turns import advance, close_call, honour_yes
from calls.hooks import metrics
from calls.models import Call, Widget
from calls.studio.panels import texts_of
from calls.telephony import on_call
from ori.dialogue.events import Connected, Said
from outreach.api.schemas import send_log, threads
from outreach.compliance.consent import opt_out
from outreach.hooks import metrics as text_metrics
from outreach.inbound import replying
from outreach.models import Email, Message, Suppression, Thread
from outreach.threads.lookup import thread_for
from tenants.console import registry
from tenants.events.outbox import deliver_pending
from tenants.models import Appointment, Contact, Membership, Technician, TenantOwned
from tenants.models.webhooks import Topic, Webhook
from tests.calls.widget.visitors import Visitor
from tests.ori.dialogue.phone import UP_TO_READ_BACK
from tests.outreach.phone import Phone, send_all
from tests.tenants.diary import CALLER, NOW, at, book, hours_open
from tests.tenants.scheduling.calendars.conftest import connect, google, loopback_calendars

__all__ = ["connect", "google", "loopback_calendars"]

BOOKING = (*UP_TO_READ_BACK, "Yes")
SCRIPTS = [
    BOOKING,
    UP_TO_READ_BACK,
    ("I need to move my appointment", "Wednesday at two", "Yes"),
    ("Please cancel my appointment", "Yes"),
    ("I need another job booked, my toilet is blocked", "Yes", "Thursday at ten", "Yes", "Yes"),
    ("I can smell gas",),
    ("My basement is flooding", "Dana Whitfield", "42 Maple Avenue, Toronto"),
    ("I have a question about my bill", "Dana Whitfield", "Yes", "That's all"),
    ("Do you sell gift cards?", "My email is dana@example.com"),
    ("Can I speak to a person?", "Dana Whitfield", "Please ring me"),
]
# A test's own record. Every other table must be left exactly as it was.
ITS_OWN = {"Call", "Turn", "Event", "Message", "CostPart"}
ON_A_THREAD = {"Thread", "Lead", "Email"}
IN_THE_PREVIEW = {"Visit", "VisitCall", "Exchange", "Charge", "Reservation", "DailySpend"}


def rows(*, but):
    return {
        model.__name__: list(model.objects.order_by("pk").values())
        for model in apps.get_models()
        if issubclass(model, TenantOwned) and model.__name__ not in but
    }


def ring(tenant, *lines, number=CALLER, now=NOW):
    call = Call.objects.create(
        tenant=tenant, channel="typed", caller_number=number, started_at=now, is_test=True
    )
    advance(call, Connected(), now=now)
    for line in lines:
        advance(call, Said(line), now=now)
    honour_yes(call, now=now)
    close_call(call, now=now)
    return call


def said(call):
    return " ".join(call.turns.values_list("said", flat=True))


def texts(call):
    return {text.recipient: text.body for text in Message.objects.filter(key__contains=call.pk)}


def let_the_workers_run(tenant):
    deliver_pending(tenant)
    send_all(timezone.now())
    send_all(NOW + timedelta(hours=1))
    on_call.ring_on_call(NOW + timedelta(hours=1))


def conversations():
    """Each script, and then seeded mixtures of their lines."""
    lines, dice = [line for script in SCRIPTS for line in script], random.Random(17)
    return [*SCRIPTS, *((*BOOKING[: dice.randrange(7)], *dice.sample(lines, 4)) for _ in range(4))]


@pytest.fixture
def busy(plumbing, twilio, google):
    """A business with a real customer, their visit and thread, a webhook and a calendar."""
    book(plumbing, at(2, 14))
    thread_for(plumbing, CALLER)
    let_the_workers_run(plumbing)
    Webhook.objects.create(tenant=plumbing, url="https://crm.example/", topics=Topic.values)
    twilio.requests.clear()
    return plumbing


def assert_nothing_waits():
    assert {name for name, queue in registry.queues.items() if queue.rows().exists()} == set()


def test_no_test_call_changes_anything_real(busy, twilio, google):
    before, outside, sent = rows(but=ITS_OWN), repr(google.events), list(send_log())
    on_their_thread = Thread.objects.get().messages.count()
    for index, script in enumerate(conversations()):
        for number in (CALLER, f"+164755501{index:02}"):
            ring(busy, *script, number=number, now=NOW + timedelta(minutes=61 * index))
            let_the_workers_run(busy)
            assert rows(but=ITS_OWN) == before, script

    assert twilio.requests == [] and repr(google.events) == outside
    outcomes = set(Call.objects.values_list("disposition", flat=True))
    assert {"booked", "moved", "cancelled", "emergency", "message"} <= outcomes
    assert not calls().exists() and list(send_log()) == sent
    assert Thread.objects.get().messages.count() == on_their_thread
    customer = Contact.objects.get()
    history = [each.url for source in registry.timelines for each in source(customer, 99)]
    assert len(history) == 2  # The real visit and its text.
    assert_nothing_waits()


def test_no_test_text_changes_anything_real(busy, twilio, google, settings):
    settings.EMAIL_HOST = "localhost"
    own = ITS_OWN | ON_A_THREAD | {"Contact", "Identity"}
    before, outside, sent = rows(but=own), repr(google.events), list(send_log())
    customers = list(Contact.objects.values())
    for index, script in enumerate(conversations()):
        phone = Phone(busy, CALLER if index in (2, 3, 8) else f"+164755501{index:02}")
        for line in script:
            phone.says(line, in_studio=True, is_test=True)
        let_the_workers_run(busy)
        assert rows(but=own) == before, script

    assert twilio.requests == [] and repr(google.events) == outside
    assert list(Contact.objects.filter(is_simulated=False).values()) == customers
    assert set(Email.objects.values_list("reason", flat=True)) == {"Not sent: this is a test."}
    assert not threads().exists() and list(send_log()) == sent
    assert_nothing_waits()


def test_the_preview_is_a_test_and_the_website_is_not(plumbing, member, client, twilio):
    widget = Widget.objects.create(tenant=plumbing, origins=["https://plumber.example"])
    before = rows(but=ITS_OWN | IN_THE_PREVIEW)
    client.force_login(member)
    owner = Visitor(widget, origin="http://testserver", client=client)
    owner.say("Do you sell gift cards?")
    owner.book()
    let_the_workers_run(plumbing)
    assert rows(but=ITS_OWN | IN_THE_PREVIEW) == before and twilio.requests == []

    Visitor(widget).book()
    assert Appointment.objects.get().name == "Alan Porter"


def test_a_test_shows_the_texts_that_a_real_call_sends(plumbing):
    Technician.objects.create(tenant=plumbing, name="Raj")
    plumbing.arrival_window_minutes = 120
    plumbing.save()
    test = ring(plumbing, *BOOKING)
    real = Call.objects.create(tenant=plumbing, channel="typed", caller_number=CALLER)
    for event in (Connected(), *map(Said, BOOKING)):
        advance(real, event, now=NOW)
    close_call(real, now=NOW)
    deliver_pending(plumbing)

    assert said(test) == said(real)
    assert texts(test) == texts(real) and len(texts(test)) == 2
    shown = texts_of(ring(plumbing, "I can smell gas", now=timezone.now()))
    assert [each.reason for each in shown] == ["Not sent: this is a test."]


def test_a_test_booking_can_be_moved_and_cancelled_by_ringing_again(plumbing):
    open_hours = hours_open(plumbing, 2)
    ring(plumbing, *BOOKING)
    assert hours_open(plumbing, 2) == open_hours

    def again(minutes, *lines, **how):
        return ring(plumbing, *lines, now=NOW + timedelta(minutes=minutes), **how)

    assert again(1, *SCRIPTS[3], number="+16475550100").disposition != "cancelled"
    moved = again(2, *SCRIPTS[2])
    assert "moved to Wednesday, March 3 at 2:00 PM (was Tuesday" in texts(moved)["dispatch"]
    assert "March 3 at 2:00 PM" in texts(again(3, *SCRIPTS[3]))["caller"]
    assert again(4, *SCRIPTS[3]).disposition != "cancelled"


def test_a_test_booking_is_forgotten_in_an_hour(plumbing):
    ring(plumbing, *BOOKING)
    later = ring(plumbing, *SCRIPTS[3], now=NOW + timedelta(minutes=61))
    assert later.disposition != "cancelled"


def test_a_test_is_not_offered_a_real_bookings_time_or_its_own(plumbing):
    book(plumbing, at(2, 10), caller_number="+16475550177")
    assert ring(plumbing, *BOOKING).result.get("starts_at") != at(2, 10).isoformat()

    first = (*UP_TO_READ_BACK[:-1], "Thursday at ten", "Yes")
    call = ring(plumbing, *first, *SCRIPTS[4], number="+16475550100")
    starts = [visit["starts_at"] for visit in call.state["visits"]]
    assert starts[0] == at(4, 10).isoformat() and len(set(starts)) == len(starts)


def test_a_test_thread_books_moves_and_cancels(plumbing):
    phone = Phone(plumbing)

    def talk(*lines):
        return [phone.says(line, in_studio=True, is_test=True) for line in lines][-1]

    assert "booked for Tuesday" in talk(*UP_TO_READ_BACK[:3], "Tomorrow at ten", "Yes")
    assert "moved to Wednesday" in talk(*SCRIPTS[2])
    assert "is cancelled" in talk(*SCRIPTS[3])
    assert not Appointment.objects.exists()


def test_a_test_opts_out_only_someone_made_up(plumbing):
    thread_for(plumbing, CALLER)
    customer, made_up = Phone(plumbing), Phone(plumbing, "+16475550100")
    for phone in (customer, made_up):
        assert "opted out" in phone.says("STOP", in_studio=True, is_test=True)
    assert Suppression.objects.get().number == made_up.number

    opt_out(plumbing, CALLER, reason="They asked.", now=NOW)
    for phone in (customer, made_up):
        phone.says("START", in_studio=True, is_test=True)
    assert Suppression.objects.get().number == CALLER


def test_a_thread_that_turns_real_forgets_its_test(plumbing):
    phone = Phone(plumbing)
    for line in (*UP_TO_READ_BACK[:3], "Tomorrow at ten"):
        phone.says(line, in_studio=True, is_test=True)
    phone.says("Yes", in_studio=True)
    assert not Appointment.objects.exists()


def test_tests_stay_out_of_the_figures(plumbing, member, client):
    client.force_login(member)

    def figures():
        page = client.get("/admin/").context
        panels = [html for _, html in page["beside"] + page["below"]]
        counts = [each.samples for each in (*metrics.collect(), *text_metrics.collect())]
        return page["waiting"], panels, counts, client.get("/admin/outreach/lead/export/").content

    before = figures()
    for script in SCRIPTS:
        ring(plumbing, *script, now=timezone.now())
    Call.objects.create(tenant=plumbing, channel="typed", is_test=True)
    Phone(plumbing, now=timezone.now()).says("Can I speak to a person?", is_test=True)
    assert figures() == before
    assert "A test call" in client.get(f"/admin/calls/call/{Call.objects.last().pk}/change/").text


@pytest.mark.parametrize(
    ("role", "query", "is_test"),
    [("agent", "", True), ("owner", "", True), ("owner", "&real=on", False)],
)
def test_the_texting_page_is_a_test_unless_an_owner_says(member, client, role, query, is_test):
    Membership.objects.update(role=role)
    client.force_login(member)
    page = client.post(f"/studio/texts/?from=4165550150{query}", {"body": "I smell gas"}).url
    thread = Thread.objects.get()
    replying.answer(thread, now=thread.active_at)
    assert thread.is_test == is_test == ("real=on" not in page)
    assert "DANGER" in client.get(page).text


def test_only_an_owner_texts_for_real_and_no_test_is_from_a_real_number(member, client):
    client.force_login(member)
    assert "fictional" in client.post("/studio/texts/?from=4163921234", {"body": "STOP"}).text
    Membership.objects.update(role="agent")
    assert client.post("/studio/texts/?from=4165550150&real=on", {"body": "Hi"}).status_code == 403
    assert not Thread.objects.exists()
