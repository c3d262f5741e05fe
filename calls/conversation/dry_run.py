"""Hosts the receptionist on a test call, which saves nothing but itself and its unsent texts."""

from dataclasses import replace
from datetime import datetime, timedelta

from calls.conversation import agreements, facts, records
from calls.conversation.reception import ReceptionHost
from calls.conversation.records import Event
from calls.models import Call
from ori.dialogue import effects, events
from ori.dialogue.effects import Step
from ori.dialogue.state import State, Visit
from outreach.inbound.dry_run import is_made_up, rehearse, still_to_come
from tenants.scheduling.conversations import DiaryRequest

# Long enough to ring back about a booking, and short enough for tomorrow's test to start clean.
REMEMBERED_FOR = timedelta(hours=1)


class DryRunHost(ReceptionHost):
    def opening(self, call: Call, connected: events.Connected, now: datetime) -> list[Event]:
        answered = facts.answered(call, connected, now)
        caller = answered.caller
        if booked := _booked_lately(call, now):
            caller = replace(
                caller,
                name=caller.name or booked[-1].name,
                address=caller.address or booked[-1].address,
                visits=(*caller.visits, *booked),
            )
        return [replace(answered, caller=caller)]

    def track(self, call: Call, event: Event, taken: Step[State], now: datetime) -> None:
        """No sweep is to act on a yes that it leaves."""

    def act(self, call: Call, taken: Step[State], now: datetime) -> None:
        texts = (x for x in taken.effects if isinstance(x, effects.Alert | effects.TextDispatch))
        super().act(call, replace(taken, effects=tuple(texts)), now)

    def consult(self, call: Call, request: DiaryRequest, state: State, now: datetime) -> Event:
        return rehearse(request, state, call.tenant, key=agreements.key_of(call, state), now=now)

    def forestall(self, call: Call, taken: Step[State], now: datetime) -> Event | None:
        """It keeps no time from other callers."""
        return None

    def keep_in_touch(self, call: Call, state: State, now: datetime) -> None:
        """It makes no customer, and texts nobody back."""


def _booked_lately(call: Call, now: datetime) -> tuple[Visit, ...]:
    tests = Call.objects.filter(
        tenant=call.tenant,
        is_test=True,
        caller_number=call.caller_number,
        started_at__gt=now - REMEMBERED_FOR,
    )
    last = tests.exclude(caller_number="").exclude(state={}).first()
    visits = records.load_state(last.state).visits if last else ()
    return still_to_come(filter(is_made_up, visits), call.tenant, now)
