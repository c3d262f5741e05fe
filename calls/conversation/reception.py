"""Hosts the receptionist."""

from datetime import datetime
from functools import partial
from typing import Any

from calls.conversation import agreements, facts
from calls.conversation.chat_model import chat_on, reword
from calls.conversation.emergencies import raise_emergency
from calls.conversation.hints import address_list
from calls.conversation.hosting import Host
from calls.conversation.records import Event
from calls.models import Call, Turn
from knowledge.answering.customers import replies
from knowledge.answering.customers.teaching import note_unanswered
from ori.booking.business import AfterHours
from ori.dialogue import effects, engine, events, lines, summaries
from ori.dialogue.effects import Step
from ori.dialogue.flows import verifying
from ori.dialogue.meanings import TURNED_AWAY, Urgency
from ori.dialogue.outcomes import CAME_TO_NOTHING, Disposition
from ori.dialogue.readers.reading import Sources, read, read_keys
from ori.dialogue.state import Phase, State
from outreach.inbound.text_back import text_back
from outreach.notices.roles import Role, notify
from tenants.business.lessons import lessons_of
from tenants.customers.contacts import customer_named, remember_contact
from tenants.models import Appointment, Contact
from tenants.scheduling.conversations import DiaryRequest, as_visit, keep_choice

# A voicemail, or a person who took the call after Ori failed, is news that no dialogue gets.
AWAY_FROM_ORI = (Disposition.MESSAGE, Disposition.TRANSFERRED)
_FROM_A_PHONE = (Call.Channel.PHONE, Call.Channel.SIMULATED)


class ReceptionHost(Host[State]):
    def opening(self, call: Call, connected: events.Connected, now: datetime) -> list[Event]:
        return [facts.answered(call, connected, now)]

    def read(self, call: Call, state: State, event: Event, now: datetime) -> Event:
        if isinstance(event, events.Keyed):
            return read_keys(event, state, now)
        if not isinstance(event, events.Said):
            return event
        tenant = call.tenant
        look_up = partial(replies.look_up, tenant_id=tenant.copy_of_id or tenant.pk)
        chat = chat_on(call) if state.line.has_model else None
        sources = Sources(lessons_of(tenant), look_up, chat)
        return read(event, engine.as_last_heard(state), now, sources)

    def step(self, state: State | None, event: events.Event, now: datetime) -> Step[State]:
        return engine.step(state, event, now)

    def take_turn(
        self, call: Call, state: State | None, event: Event, now: datetime
    ) -> tuple[Step[State], Turn]:
        taken, turn = super().take_turn(call, state, event, now)
        self.track(call, event, taken, now)
        return taken, turn

    def track(self, call: Call, event: Event, taken: Step[State], now: datetime) -> None:
        agreements.track(call, event, taken, now)

    def summarise(self, call: Call, state: State) -> tuple[dict[str, Any], str]:
        decided = summaries.disposition(state)
        if decided in CAME_TO_NOTHING and call.disposition in AWAY_FROM_ORI:
            decided = Disposition(call.disposition)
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
                case effects.TextDispatch(sequence):
                    key, body = f"call:{call.pk}:{sequence}", effect.body
                    notify(call.tenant, Role.DISPATCH, key=key, body=body, is_test=call.is_test)
                case effects.Unanswered(question):
                    note_unanswered(call, question)

    def run_errand(self, call: Call, taken: Step[State], now: datetime) -> Event | None:
        request = next((each for each in taken.effects if isinstance(each, effects.Request)), None)
        if request is None:
            return None
        if isinstance(request, effects.Reword):
            return reword(request, call, taken.state)
        if isinstance(request, effects.CheckAddress):
            streets = address_list(call.tenant)
            return events.AddressChecked(*streets.look_up(request.address, exactly=request.exactly))
        return self.consult(call, request, taken.state, now)

    def consult(self, call: Call, request: DiaryRequest, state: State, now: datetime) -> Event:
        return agreements.consult(call, request, agreements.key_of(call, state), now)

    def forestall(self, call: Call, taken: Step[State], now: datetime) -> Event | None:
        if call.agreed:  # Their time stays theirs until the diary answers, even if they hang up.
            return None
        return keep_choice(taken, call.tenant, chooser=agreements.chooser_of(call), now=now)

    def has_ended(self, state: State) -> bool:
        return state.phase is Phase.ENDED

    def overlooked(self, call: Call, state: State) -> list[Event]:
        # A worker that died between booking and saying so leaves a visit the dialogue never saw.
        booked = Appointment.objects.filter(
            key__startswith=f"call:{call.pk}:", status=Appointment.Status.BOOKED
        ).exclude(pk__in=[each.id for each in state.visits])
        return [events.Booked(as_visit(each, call.tenant)) for each in booked]

    def conclude(self, call: Call, state: State | None, now: datetime) -> None:
        if state:
            self.keep_in_touch(call, state, now)
        elif not call.disposition:
            call.disposition = Disposition.ABANDONED
            call.save(update_fields=["disposition"])

    def keep_in_touch(self, call: Call, state: State, now: datetime) -> None:
        _keep_lead(call, state)
        # A yes that is still waiting ends in a booking, or in word to dispatch.
        if call.channel in _FROM_A_PHONE and not call.agreed:
            text_back(call.tenant, state, key=f"call:{call.pk}:text-back", now=now)

    def briefing(self, state: State) -> str:
        return summaries.briefing(state)

    def transfer_to(self, call: Call, state: State, now: datetime) -> str:
        """Whoever they asked for, whoever is on call if it cannot wait, or the usual number."""
        tenant = call.tenant
        named = tenant.transfer_set.filter(name=state.asked_for).values_list("number", flat=True)
        is_on_call = state.is_closed and state.business.after_hours is AfterHours.ON_CALL
        rota = tenant.on_rota(now) if is_on_call or state.urgency is not Urgency.ROUTINE else []
        return next(filter(call.may_ring, [*named, *rota]), tenant.transfer_target)


def _keep_lead(call: Call, state: State) -> None:
    details = state.details
    has_details = details.name or details.phone or details.address or details.job
    marks = verifying.unverified(state)

    def the_caller() -> Contact | None:
        return customer_named(
            call.tenant,
            call.caller_number,
            state.speaker,
            is_spoken=state.line.is_spoken,
            is_unverified="name" in marks,
        )

    if has_details and not state.visit and state.reason not in TURNED_AWAY:
        remember_contact(
            call.tenant,
            caller_number=call.caller_number,
            name=details.name,
            phone=details.phone,
            address="" if state.is_for_another else str(details.address),
            unverified=marks,
            known_as=the_caller(),
            is_confirmed=False,
        )
    contact = the_caller() if details.email else None
    if contact and not contact.email:
        contact.email = details.email[:254]
        contact.save(update_fields=["email"])
