"""Runs a call's dialogue against the database. Every channel goes through `advance`."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial

from django.db import transaction
from django.utils import timezone

from calls.alerts import raise_emergency
from calls.host import errands, facts, records
from calls.host.interpreter import nearest_intent
from calls.models import Call, Turn
from calls.reception import effects, events, lines, summaries
from calls.reception.dialogue import Step, step
from calls.reception.outcomes import Disposition, Next
from calls.reception.state import Phase, State
from calls.signals import call_changed
from knowledge.answering import spoken
from outreach.notices import Role, notify
from tenants.contacts import remember_contact

LONGEST_UTTERANCE = 1000


@dataclass(frozen=True)
class Reply:
    text: str
    next: Next
    rule: str
    turn_id: int | None
    asking: str
    transfer_to: str = ""
    briefing: str = ""


def advance(
    call: Call, event: events.Event | events.Connected, *, now: datetime | None = None
) -> Reply:
    """Feed the dialogue an event, and run its errands until it has something to say."""
    now = now or timezone.now()
    if isinstance(event, events.Connected):
        event = facts.answered(call, event, now)
    elif isinstance(event, events.Said):
        event = events.Said(event.text.replace("\0", "")[:LONGEST_UTTERANCE], event.heard_to_end)
    while True:
        taken, turn = _record(call, event, now)
        request = next((each for each in taken.effects if isinstance(each, effects.Request)), None)
        if request is None:
            return _reply(call, taken, turn)
        # Outside the transaction: no lock is held while a calendar or a model is asked.
        event = errands.run(request, call, taken.state, now)


@transaction.atomic
def close_call(call: Call, *, now: datetime | None = None) -> bool:
    """End the call's record. True for the one caller that did, however many race to."""
    now = now or timezone.now()
    if not Call.objects.filter(pk=call.pk, ended_at=None).update(ended_at=now):
        call.refresh_from_db(fields=["ended_at", "disposition", "result"])
        return False
    call.refresh_from_db(fields=["ended_at", "disposition", "result", "state"])
    if call.state:
        state = records.load_state(call.state)
        # A worker that died between booking and saying so leaves a visit the dialogue never saw.
        if not state.visit and (visit := errands.visit_booked_by(call)):
            state = _record(call, events.Booked(visit), now, aloud=False)[0].state
        if state.phase is not Phase.ENDED:
            state = _record(call, events.HungUp(), now)[0].state
        _keep_lead(call, state)
    elif not call.disposition:
        call.disposition = Disposition.ABANDONED
        call.save(update_fields=["disposition"])
    _announce(call, None)
    return True


def warm_up() -> None:
    """Load the models now, so that the first caller does not wait for them."""
    nearest_intent("Hello")
    spoken.warm_up()


def replay(call: Call) -> list[Step]:
    """The call's steps worked out afresh from its stored events, with no model or calendar."""
    steps: list[Step] = []
    for turn in call.turns.all():
        steps.append(step(steps[-1].state if steps else None, records.load(turn.event), turn.at))
    return steps


@transaction.atomic
def _record(
    call: Call, event: events.Event, now: datetime, *, aloud: bool = True
) -> tuple[Step, Turn]:
    call.refresh_from_db(
        fields=["state"], from_queryset=Call.objects.select_for_update(no_key=True)
    )
    stored = records.dump(event)
    # The dialogue sees the event as it was stored, so a replay cannot differ from the call.
    taken = step(records.load_state(call.state) if call.state else None, records.load(stored), now)
    call.state = records.dump_state(taken.state)
    call.result = summaries.result(taken.state)
    decided = summaries.disposition(taken.state)
    open_ended = decided is Disposition.ABANDONED and taken.state.phase is not Phase.ENDED
    call.disposition = "" if open_ended else decided
    call.save(update_fields=["state", "result", "disposition"])

    turn = Turn(tenant=call.tenant, call=call, at=now, event=stored, rule=taken.rule)
    question = lines.QUESTIONS.get(taken.state.phase)
    turn.asking = question.asking if question else "other"
    match event:
        case events.Said(text) | events.Keyed(text):
            turn.heard = text
    for effect in taken.effects:
        match effect:
            case effects.Speak(text) if aloud:
                turn.said = text
            case effects.Refused(text, rule):
                turn.refusals.append({"text": text, "rule": rule})
            case effects.Alert(summary):
                raise_emergency(call, summary=summary, now=now)
            case effects.TextDispatch(sequence, body):
                notify(call.tenant, Role.DISPATCH, key=f"call:{call.pk}:{sequence}", body=body)
    turn.save()
    _announce(call, turn)
    return taken, turn


def _reply(call: Call, taken: Step, turn: Turn) -> Reply:
    then = next((each.next for each in taken.effects if isinstance(each, effects.Speak)), None)
    transferring = then is Next.TRANSFER
    return Reply(
        text=turn.said,
        next=then or Next.HANG_UP,
        rule=taken.rule,
        turn_id=turn.pk,
        asking=turn.asking,
        transfer_to=call.tenant.transfer_target if transferring else "",
        briefing=summaries.briefing(taken.state) if transferring else "",
    )


def _keep_lead(call: Call, state: State) -> None:
    details = state.details
    if not state.visit and (details.name or details.phone or details.address or details.job):
        remember_contact(
            call.tenant,
            caller_number=call.caller_number,
            name=details.name,
            phone=details.phone,
            address=str(details.address),
        )


def _announce(call: Call, turn: Turn | None) -> None:
    transaction.on_commit(partial(call_changed.send_robust, Call, call=call, turn=turn))
