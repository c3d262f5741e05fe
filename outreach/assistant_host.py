"""Runs the assistant's dialogue against the database, the calendar and the business's documents."""

from dataclasses import asdict, replace
from typing import assert_never

from pydantic import TypeAdapter

from ori.language.phones import can_receive_texts
from outreach.answers import Answer, look_up
from outreach.assistant import events
from outreach.assistant.dialogue import step, summary
from outreach.assistant.state import Booking, Facts, State
from outreach.leads import note_lead
from outreach.models import Message, TextingSetup, Thread
from outreach.notices import Role, notify
from outreach.responders import Burst, Outcome, Then
from outreach.setup import setup_for
from tenants import scheduling
from tenants.events import deliver_pending
from tenants.models import Appointment, Contact
from tenants.profile import business_of

Kind = Message.Kind

_STATE = TypeAdapter(State)
_ACTS = (events.Book, events.Move, events.Cancel)


def assist(burst: Burst, *, to_book: bool = False) -> Outcome:
    thread, facts = burst.thread, _facts(burst)
    state = _STATE.validate_python(thread.state)
    turns = [step(state, facts, events.Wrote(burst.text, to_book), burst.now)]
    acted = False
    answers: dict[str, Answer] = {}
    while request := turns[-1].request:
        is_overtaken = not Thread.objects.filter(pk=thread.pk, epoch=thread.epoch).exists()
        if isinstance(request, _ACTS) and is_overtaken:
            return Outcome(rule="overtaken")
        event: events.Event
        if isinstance(request, events.LookUp):
            answers = {each: look_up(thread.tenant, each) for each in request.questions}
            event = replace(request.wrote, answers={q: a.text for q, a in answers.items()})
        else:
            event = _schedule(request, burst, turns[-1].state)
        acted |= isinstance(event, events.Done)
        turns.append(step(turns[-1].state, facts, event, burst.now))

    alert = next((turn.alert for turn in turns if turn.alert), "")
    last = turns[-1]
    return Outcome(
        text=" ".join(words for turn in turns for words in turn.words),
        rule=" → ".join(turn.rule for turn in turns),
        trace={"looked up": {q: asdict(a) for q, a in answers.items()}} if answers else {},
        then=Then.PERSON if last.handover else Then.STAY,
        reason=last.handover,
        commit=lambda: _remember(burst, last.state, facts, alert),
        acted=acted,
    )


def _bookings(burst: Burst) -> list[Appointment]:
    """Made from their number, by phone or text, or in this thread if they show no number."""
    thread = burst.thread
    if thread.number:
        return scheduling.upcoming(thread.tenant, thread.number, burst.now)
    own = Appointment.objects.filter(tenant=thread.tenant, key__startswith=f"thread:{thread.pk}:")
    return list(own.filter(status=Appointment.Status.BOOKED, starts_at__gt=burst.now))


def _facts(burst: Burst) -> Facts:
    thread, tenant = burst.thread, burst.thread.tenant
    contact = thread.contact or Contact()
    replies = thread.messages.filter(kind__in=[Kind.REPLY, Kind.HANDOVER, Kind.STAFF])
    last, first = replies.last(), thread.messages.get(pk=burst.first_id)
    return Facts(
        business=business_of(tenant, burst.now),
        books_calls=setup_for(tenant).books == TextingSetup.Books.CALL,
        number=thread.number,
        name=contact.name,
        email=contact.email,
        bookings=tuple(
            Booking(each.pk, each.starts_at.astimezone(tenant.zone)) for each in _bookings(burst)
        ),
        gets_notices=can_receive_texts(thread.number),
        saw_last_reply=(
            last is not None
            and last.kind == Kind.REPLY
            and last.status in Message.GONE
            and (last.claimed_at or last.created_at) <= first.created_at
        ),
    )


def _schedule(request: events.Errand, burst: Burst, state: State) -> events.Event:
    """No lock is held here: these wait on calendars."""
    thread, tenant, now = burst.thread, burst.thread.tenant, burst.now
    try:
        match request:
            case events.FindSlots(moving):
                appointment = Appointment.objects.get(pk=moving) if moving else None
                slots = scheduling.open_slots(tenant, now, moving=appointment)
                return events.SlotsFound(tuple(slots))
            case events.Book(details):
                assert details.starts_at
                scheduling.book(
                    tenant,
                    key=f"thread:{thread.pk}:{burst.first_id}",
                    starts_at=details.starts_at,
                    now=now,
                    name=details.name,
                    phone=details.phone,
                    address=str(details.address),
                    job=details.job.description
                    if details.address and details.job
                    else summary(state),
                    caller_number=thread.number,
                )
            case events.Move(booking, starts_at):
                scheduling.move(Appointment.objects.get(pk=booking), starts_at=starts_at, now=now)
            case events.Cancel(booking):
                scheduling.cancel(Appointment.objects.get(pk=booking), now=now)
            case _:
                assert_never(request)
    except scheduling.SlotTaken:
        return events.SlotLost()
    except scheduling.CalendarUnavailable:
        return events.CalendarFailed()
    deliver_pending(tenant)
    return events.Done()


def _remember(burst: Burst, state: State, facts: Facts, alert: str) -> None:
    thread, tenant = burst.thread, burst.thread.tenant
    thread.state = _STATE.dump_python(state, mode="json")
    thread.save(update_fields=["state"])
    if thread.contact and (state.details.name, state.email) != (facts.name, facts.email):
        thread.contact.name, thread.contact.email = state.details.name[:200], state.email[:254]
        thread.contact.save(update_fields=["name", "email"])
    if alert:
        body = f"{tenant.name}: {alert} By text from {thread.address}."
        hour = f"{burst.now:%Y-%m-%d %H}"
        notify(tenant, Role.DISPATCH, key=f"thread:{thread.pk}:{hour}", body=body, emergency=True)
    booked_for = next((each.starts_at for each in _bookings(burst)), None)
    note_lead(thread, burst.now, summary=summary(state), booked_for=booked_for)
