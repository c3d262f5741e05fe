"""The dialogue against real rows."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse
from django.utils.html import escape

from calls.conversation import records
from calls.conversation.turns import advance, close_call, replay
from calls.evaluation.comparison import cues_in
from calls.evaluation.from_call import save_as_scenario
from calls.models import Call
from ori.dialogue.effects import Speak
from ori.dialogue.events import Connected, Said
from outreach.models import Message
from tenants.models import Appointment, ChosenTime, Contact
from tenants.scheduling import booking, conversations
from tenants.scope import tenant_scope
from tests.ori.dialogue.phone import NOW, UP_TO_READ_BACK
from tests.standins.chat import ChatServer, Error


def ring(tenant, number="+14165550142"):
    call = Call.objects.create(
        tenant=tenant, channel=Call.Channel.PHONE, caller_number=number, started_at=NOW
    )
    advance(call, Connected(), now=NOW)
    return call


def say(call, *texts):
    return [advance(call, Said(text), now=NOW) for text in texts][-1]


@pytest.fixture
def chat_model(settings):
    def use(server):
        settings.ORI_CHAT_URL, settings.ORI_CHAT_MODEL = server.url, "stand-in"
        return server

    return use


def test_the_tenants_record_is_read_at_call_time(plumbing):
    plumbing.greeting = "Pipes R Us here."
    plumbing.save()
    assert ring(plumbing).turns.get().said.startswith("Pipes R Us here. I'm Ori, an automated")


def test_a_call_replays_from_its_events_alone(plumbing, django_assert_num_queries):
    call = ring(plumbing)
    say(call, "er, the thingy", *UP_TO_READ_BACK, "Yes", "No thanks")
    with django_assert_num_queries(1):
        steps = replay(call)
    said = [each.text for step in steps for each in step.effects if isinstance(each, Speak)]
    assert said == [turn.said for turn in call.turns.exclude(said="")]
    assert steps[-1].state == records.load_state(call.state)


def test_a_call_stored_before_commands_were_still_opens_whole(plumbing, client, member):
    call = ring(plumbing)
    say(call, *UP_TO_READ_BACK, "Yes")
    close_call(call, now=NOW)
    for turn in call.turns.all():
        data = {name: value for name, value in turn.event["data"].items() if name != "commands"}
        call.turns.filter(pk=turn.pk).update(event=turn.event | {"version": 1, "data": data})
    retired = {"version": 1, "type": "Interpreted", "data": {"said": {"text": "hm"}}}
    call.turns.create(tenant=plumbing, at=NOW, event=retired, rule="aside", said="I don't know.")
    client.force_login(member)

    page = client.get(reverse("admin:calls_call_change", args=[call.pk])).text

    assert all(escape(line) in page for line in (*UP_TO_READ_BACK, "I don't know."))
    assert UP_TO_READ_BACK[0] in save_as_scenario(call).script
    assert any("your name" in cue.request.written for cue in cues_in(call))


def test_a_hang_up_keeps_a_lead_and_closes_once(plumbing):
    call = ring(plumbing)
    say(call, *UP_TO_READ_BACK[:3])
    assert [close_call(call), close_call(call)] == [True, False]
    assert (call.disposition, call.result["job"]) == ("abandoned", "My sink is leaking")
    contact = Contact.objects.get()
    assert (contact.name, contact.address) == ("Dana Whitfield", "42 Maple Avenue, Toronto")


def test_a_call_that_never_connected_closes(plumbing):
    call = Call.objects.create(tenant=plumbing, channel=Call.Channel.PHONE)
    assert close_call(call)
    assert Call.objects.get().disposition == "abandoned"


def test_a_crash_after_booking_still_closes_as_booked(plumbing, monkeypatch):
    call = ring(plumbing)
    say(call, *UP_TO_READ_BACK)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(conversations, "as_visit", lambda *args: 1 / 0)
        say(call, "Yes")
    close_call(call, now=NOW)
    assert (call.disposition, call.result["appointment_id"]) == (
        "booked",
        Appointment.objects.get().pk,
    )
    assert not call.turns.filter(said__contains="You're booked")


def test_a_hang_up_during_booking_still_counts_the_booking(plumbing, monkeypatch):
    call = ring(plumbing)
    say(call, *UP_TO_READ_BACK)
    book = booking.book

    def hang_up_then_book(*args, **kwargs):
        close_call(Call.objects.get())
        return book(*args, **kwargs)

    monkeypatch.setattr(booking, "book", hang_up_then_book)
    assert say(call, "Yes").text == ""
    assert Call.objects.get().disposition == "booked"


@pytest.mark.parametrize("failing, said", [("open_slots", 4), ("book", 6)])
def test_a_calendar_that_fails_gets_a_message_and_no_booking(plumbing, monkeypatch, failing, said):
    def fail(*args, **kwargs):
        raise booking.CalendarUnavailable("down")

    monkeypatch.setattr(booking, failing, fail)
    call = ring(plumbing)
    reply = say(call, *(*UP_TO_READ_BACK, "Yes")[:said])
    assert "can't reach the calendar" in reply.text and "booked" not in reply.text
    text = Message.objects.get()
    assert (text.to, call.disposition) == (plumbing.owner_number, "message")
    assert "calendar failed" in text.body and "42 Maple Avenue" in text.body


def test_of_fifty_callers_for_one_slot_one_wins_and_the_rest_are_offered_another(
    transactional_db, plumbing
):
    calls = [ring(plumbing, f"+141655501{n:02}") for n in range(10, 60)]
    for call in calls:
        say(
            call,
            f"This is Dana Lee at {UP_TO_READ_BACK[2]}. My sink leaks. Tomorrow at ten.",
            "Yes",
        )
        ChosenTime.objects.all().delete()  # As if each had lapsed.
    start = Barrier(len(calls))

    def confirm(call):
        start.wait()
        try:
            with tenant_scope(plumbing):
                return say(call, "Yes")
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        replies = list(pool.map(confirm, calls))
    assert Appointment.objects.count() == 1
    assert sum("You're booked" in reply.text for reply in replies) == 1
    assert sum("just been taken" in r.text and r.asking == "time" for r in replies) == 49


def test_a_model_is_handed_no_tool_name_address_or_number(plumbing, chat_model):
    with chat_model(ChatServer("Sure. What's your name?", "And the address?", "{}")) as server:
        call = ring(plumbing)
        assert say(call, "My sink leaks").text == "Sure. What's your name?"
        say(call, "Dana Whitfield", "42 Maple Avenue, Toronto. Is 647 555 0199 in your files?")
    wording = str([request.body for request in server.requests[:2]])
    assert "Dana" not in wording and "555" not in str([each.body for each in server.requests])
    assert not any("tools" in request.body for request in server.requests)


def test_the_written_line_is_used_when_every_model_fails(plumbing, chat_model):
    with chat_model(ChatServer(Error(500))):
        reply = say(ring(plumbing), "My sink leaks")
    assert (reply.text, reply.rule) == (
        "We can help with that. Can I get your name?",
        "written_line",
    )


def test_a_claim_made_of_harmless_words_is_refused_too(plumbing, chat_model):
    with chat_model(ChatServer("I happily told them about it. What's your name?")):
        reply = say(ring(plumbing), "My sink leaks")
    assert reply.rule == "gate_refused"


def test_a_refused_line_is_logged_with_its_rule(plumbing, chat_model):
    with chat_model(ChatServer("That's $80. Your name?")):
        call = ring(plumbing)
        assert "80" not in say(call, "My sink leaks").text
    assert call.turns.last().refusals == [{"text": "That's $80. Your name?", "rule": "price"}]
