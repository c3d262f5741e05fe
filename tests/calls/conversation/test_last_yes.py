"""A yes to a read-back is acted on once, however the call ends around it."""

from datetime import timedelta

import pytest

from calls.conversation import records
from calls.conversation.turns import advance, close_call, replay, take_late_answer
from calls.models import Call
from calls.voice.call_records import CallRecords
from calls.voice.watchdog import honour_stranded_yeses, keep_open
from ori.dialogue.events import Connected, Said
from outreach.models import Message
from tenants.models import Appointment, Event
from tenants.scheduling import booking, holds, reconcile
from tests.calls.conversation.test_turns import ring, say
from tests.ori.dialogue.phone import NOW, UP_TO_READ_BACK
from tests.tenants.diary import CALLER, at, book

LATER = NOW + timedelta(minutes=2)
WISHES = {
    "booked": UP_TO_READ_BACK,
    "moved": ["I need to move my appointment", "Tomorrow at ten"],
    "cancelled": ["I need to cancel my appointment"],
}


class Killed(BaseException):
    pass


def read_back(tenant, outcome="booked"):
    if outcome != "booked":
        book(tenant, at(3, 13))
        Event.objects.all().delete()
    call = ring(tenant)
    assert say(call, *WISHES[outcome]).asking == "confirm"
    return call


def dies_on_a_yes(call, where=(booking, "book", "amend", "cancel")):
    def die(*args, **kwargs):
        raise Killed

    with pytest.MonkeyPatch.context() as patch, pytest.raises(Killed):
        for name in where[1:]:
            patch.setattr(where[0], name, die)
        say(call, "Yes")


def hang_up(call):
    close_call(Call.objects.get(pk=call.pk), now=NOW)


def changes():
    news = Event.objects.filter(kind__startswith="appointment.")
    return [each.kind.removeprefix("appointment.") for each in news]


def dispatched():
    return [each.body for each in Message.objects.filter(recipient="dispatch")]


@pytest.mark.parametrize("outcome", WISHES)
@pytest.mark.parametrize(
    "order",
    [
        "yes hang_up",
        "hang_up yes",
        "hang_up yes yes",
        "crash sweep hang_up",
        "crash hang_up sweep",
        "hang_up crash sweep",
    ],
)
def test_a_yes_is_acted_on_once_in_any_order(plumbing, outcome, order):
    call = read_back(plumbing, outcome)
    steps = {
        "yes": lambda: say(call, "Yes"),
        "crash": lambda: dies_on_a_yes(call),
        "hang_up": lambda: hang_up(call),
        "sweep": lambda: honour_stranded_yeses(LATER),
    }
    for name in [*order.split(), "sweep"]:
        steps[name]()
    call.refresh_from_db()
    assert (changes(), call.disposition, call.agreed) == ([outcome], outcome, None)
    assert replay(call)[-1].state == records.load_state(call.state)


@pytest.mark.parametrize(
    "words",
    [
        [Said("Yes", heard_to_end=False)],
        [Said("Yes, but make it Wednesday")],
        [Said("No"), Said("Yes")],
        [Said("Yes", heard_to_end=False), Said("Yes")],
    ],
)
def test_nothing_less_books_after_a_hang_up(plumbing, words):
    call = read_back(plumbing)
    hang_up(call)
    for said in words:
        assert advance(call, said, now=NOW).text == ""
    assert (changes(), call.disposition) == ([], "abandoned")


def test_a_yes_after_oris_goodbye_books_nothing(plumbing):
    call = read_back(plumbing)
    say(call, "Never mind, forget it")
    hang_up(call)
    say(call, "Yes")
    assert not changes()


def test_the_sweep_leaves_a_worker_time_to_finish(plumbing):
    dies_on_a_yes(read_back(plumbing))
    honour_stranded_yeses(NOW + timedelta(seconds=5))
    assert not changes()


def test_a_booking_that_had_begun_is_finished_once(plumbing):
    call = read_back(plumbing)
    dies_on_a_yes(call, (holds, "confirm"))
    for sweep in (honour_stranded_yeses, reconcile.sweep, honour_stranded_yeses):
        sweep(LATER)
    call.refresh_from_db()
    assert (changes(), call.disposition) == (["booked"], "booked")
    assert not call.turns.filter(said__contains="You're booked")


def test_nobody_whose_yes_is_waiting_is_told_that_nothing_is_booked(plumbing):
    call = read_back(plumbing)
    dies_on_a_yes(call)
    close_call(call, now=NOW)
    honour_stranded_yeses(LATER)
    assert Appointment.objects.exists()
    assert not Message.objects.filter(kind=Message.Kind.TEXT_BACK).exists()


def test_someone_who_rang_back_and_booked_is_not_booked_twice(plumbing):
    call = read_back(plumbing)
    dies_on_a_yes(call)
    book(plumbing, at(3, 13), now=NOW + timedelta(minutes=1))
    honour_stranded_yeses(LATER)
    assert Appointment.objects.get().starts_at == at(3, 13)
    assert Call.objects.get().agreed is None


def test_dispatch_hears_of_a_yes_when_the_next_booking_was_for_another_address(plumbing):
    dies_on_a_yes(read_back(plumbing))
    book(plumbing, at(3, 13), now=NOW + timedelta(minutes=1), address="7 Birch Road")
    honour_stranded_yeses(LATER)
    assert Appointment.objects.get().address == "7 Birch Road"
    assert any("42 Maple Avenue" in text for text in dispatched())


@pytest.mark.parametrize("order", ["yes hang_up", "hang_up yes"])
@pytest.mark.parametrize("fault", [booking.SlotTaken, booking.CalendarUnavailable])
def test_dispatch_hears_of_a_yes_that_could_not_be_booked(plumbing, monkeypatch, order, fault):
    def fail(*args, **kwargs):
        raise fault("no")

    call = read_back(plumbing)
    monkeypatch.setattr(booking, "book", fail)
    for name in order.split():
        say(call, "Yes") if name == "yes" else hang_up(call)
    (text,) = dispatched()
    assert "42 Maple Avenue" in text and Call.objects.get().disposition == "message"


def test_a_late_answer_counts_only_for_the_line_that_it_answered(plumbing):
    call = read_back(plumbing)
    first = call.turns.last().pk
    second = say(call, "No, make it Wednesday at ten").turn_id
    take_late_answer(call, Said("Yes"), to_turn=first, now=NOW)
    assert not changes()
    for _ in range(2):
        take_late_answer(call, Said("Yes"), to_turn=second, now=NOW)
    assert Appointment.objects.get().starts_at == at(3, 10)
    assert call.turns.filter(heard="Yes").count() == 1


def test_a_yes_recognised_after_the_caller_was_passed_to_a_person_books(plumbing):
    call = Call.objects.create(tenant=plumbing, channel="phone", caller_number=CALLER)
    call_records = CallRecords(call.pk, resuming=False)
    for event in (Connected(), *map(Said, [*UP_TO_READ_BACK[:-1], "The first one"])):
        call_records.tell(event)
    keep_open(call, stage=Call.Stage.RINGING)
    assert call_records.tell(Said("Yes")).text == ""
    assert changes() == ["booked"]
