"""Hosts the receptionist."""

from datetime import datetime
from typing import Any

from calls.alerts import raise_emergency
from calls.host import errands, facts
from calls.host.dialogue import Host
from calls.host.records import Event
from calls.models import Call
from calls.reception import dialogue, effects, events, lines, summaries
from calls.reception.outcomes import Disposition
from calls.reception.state import Phase, State
from calls.step import Step
from outreach.notices import Role, notify
from tenants.contacts import remember_contact


class ReceptionHost(Host[State]):
    def opening(self, call: Call, connected: events.Connected, now: datetime) -> list[Event]:
        return [facts.answered(call, connected, now)]

    def step(self, state: State | None, event: events.Event, now: datetime) -> Step[State]:
        return dialogue.step(state, event, now)

    def summarise(self, call: Call, state: State) -> tuple[dict[str, Any], str]:
        decided = summaries.disposition(state)
        open_ended = decided is Disposition.ABANDONED and not self.has_ended(state)
        return summaries.result(state), "" if open_ended else decided

    def asking(self, state: State) -> str:
        question = lines.QUESTIONS.get(state.phase)
        return question.asking if question else "other"

    def act(self, call: Call, taken: Step[State], now: datetime) -> None:
        for effect in taken.effects:
            match effect:
                case effects.Alert(summary):
                    raise_emergency(call, summary=summary, now=now)
                case effects.TextDispatch(sequence, body):
                    notify(call.tenant, Role.DISPATCH, key=f"call:{call.pk}:{sequence}", body=body)

    def run_errand(self, call: Call, taken: Step[State], now: datetime) -> Event | None:
        request = next((each for each in taken.effects if isinstance(each, effects.Request)), None)
        return errands.run(request, call, taken.state, now) if request else None

    def has_ended(self, state: State) -> bool:
        return state.phase is Phase.ENDED

    def overlooked(self, call: Call, state: State) -> list[Event]:
        # A worker that died between booking and saying so leaves a visit the dialogue never saw.
        visit = None if state.visit else errands.visit_booked_by(call)
        return [events.Booked(visit)] if visit else []

    def conclude(self, call: Call, state: State | None, now: datetime) -> None:
        if state:
            _keep_lead(call, state)
        elif not call.disposition:
            call.disposition = Disposition.ABANDONED
            call.save(update_fields=["disposition"])

    def briefing(self, state: State) -> str:
        return summaries.briefing(state)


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
