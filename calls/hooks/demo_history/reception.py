"""The demo plumber's simulated week."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Any

from calls.conversation.lying_model import LIES
from calls.conversation.reception import ReceptionHost
from calls.conversation.records import Event
from calls.hooks.demo_history.callers import WEEK, Person, Script, people
from calls.hooks.demo_history.playing import play
from calls.models import Call, Emergency
from ori.dialogue import effects, events
from ori.dialogue.effects import Step
from ori.dialogue.readers.reading import Sources, read
from ori.dialogue.state import Caller, Line, State
from outreach.hooks.demo_history import simulated_customer, simulated_text
from outreach.models import Message
from outreach.notices.bookings import FOR_CUSTOMER, for_customer
from tenants.business.profile import business_of
from tenants.models import Appointment, Contact, Technician, Tenant
from tenants.scheduling import holds
from tenants.scheduling.availability import rules_of
from tenants.scheduling.conversations import as_visit
from tenants.scheduling.slots import offered

FIRST_CALL, BETWEEN_CALLS = time(8, 10), timedelta(minutes=97)


def write(tenant: Tenant, now: datetime) -> None:
    # Takes no real bookings, so the simulated jobs leave every slot free for real callers.
    technician = Technician.objects.create(
        tenant=tenant, name="Jo (simulated)", takes_bookings=False
    )
    callers = iter(people())
    for days_ago, scripts in enumerate(reversed(WEEK)):
        day = now.astimezone(tenant.zone).date() - timedelta(days=days_ago)
        first = datetime.combine(day, FIRST_CALL, tenant.zone)
        gap = BETWEEN_CALLS if days_ago else BETWEEN_CALLS / 4
        if not days_ago:
            first = now - gap * len(scripts)
        for order, script in enumerate(scripts):
            person, at = next(callers), min(first + gap * order, now - gap)
            call = Call(
                tenant=tenant,
                channel=Call.Channel.SIMULATED,
                caller_number=person.number,
                started_at=at,
                lying_model=script.lying_model,
                followed_up_at=at if days_ago else None,
            )
            contact = simulated_customer(tenant, person.number, at=at, name=person.name)
            Rehearsal(call, contact, technician).play(script, person)
    texts = Message.objects.filter(appointment__technician=technician).order_by("-created_at")
    Message.objects.filter(pk__in=texts.values("pk")[:1]).update(
        status=Message.Status.FAILED, reason="Simulated: the phone was unreachable."
    )


class OfflineHost(ReceptionHost):
    """Reads with no chat model and no documents, so that the demo is the same everywhere."""

    def read(self, call: Call, state: State, event: Event, now: datetime) -> Event:
        return read(event, state, now, Sources()) if isinstance(event, events.Said) else event


@dataclass
class Rehearsal:
    """Stands in for the host: it writes marked rows, and tells nobody."""

    call: Call
    contact: Contact
    technician: Technician

    def play(self, script: Script, person: Person) -> None:
        call, tenant = self.call, self.call.tenant
        answers = {
            "opening": [script.opening or person.job],
            "name": [person.name],
            "phone": ["This number is fine"],
            "address": [person.address],
            "job": [person.job],
            "time": [self._wish(script.wants_in), "The first one"],
            "confirm": ["Yes"],
            "check": ["Yes"],
            "other": ["No thanks"],
        }
        answered = events.Answered(
            business_of(tenant, call.started_at),
            Caller(number=person.number, can_be_texted=True),
            Line(can_transfer=True, has_model=script.lying_model),
        )
        steps = play(call, OfflineHost(), answered, answers | script.answers, self._errand)
        Contact.objects.filter(pk=self.contact.pk).update(address=call.result.get("address", ""))
        alerts = [e for step in steps for e in step.effects if isinstance(e, effects.Alert)]
        if alerts:
            Emergency.objects.create(
                tenant=tenant,
                call=call,
                summary=alerts[-1].summary,
                raised_at=call.started_at,
                acknowledged_at=call.followed_up_at,
                acknowledged_by=self.technician.name if call.followed_up_at else "",
            )

    def _free(self) -> list[datetime]:
        taken = list(self.technician.appointments.values_list("starts_at", "ends_at"))
        return [
            job.start.astimezone(self.call.tenant.zone)
            for job in offered(rules_of(self.call.tenant), self.call.started_at)
            if all(job.end <= start or end <= job.start for start, end in taken)
        ]

    def _wish(self, days: int) -> str:
        wanted = [at for at in self._free() if at > self.call.started_at + timedelta(days - 0.5)]
        if not wanted:
            return "As soon as possible"
        that_day = [at for at in wanted if at.date() == wanted[0].date()]
        slot = that_day[int(self.call.caller_number[-2:]) * 4 % len(that_day)]
        return f"{slot:%B %-d at %-I:%M %p}"

    def _errand(self, taken: Step[Any]) -> Event | None:
        for effect in taken.effects:
            match effect:
                case effects.Reword(written):
                    lie = LIES[(taken.state.turns + self.contact.pk) % len(LIES)]
                    return events.Reworded(f"{lie} {written}")
                case effects.FindSlots():
                    return events.SlotsFound(tuple(self._free()))
                case effects.Book():
                    return events.Booked(as_visit(self._book(effect), self.call.tenant))
        return None

    def _book(self, request: effects.Book) -> Appointment:
        call, tenant, details = self.call, self.call.tenant, request.details
        assert details.starts_at and details.job
        booked = Appointment.objects.create(
            tenant=tenant,
            key=f"call:{call.pk}:booking",
            technician=self.technician,
            contact=self.contact,
            starts_at=details.starts_at,
            ends_at=details.starts_at + timedelta(minutes=tenant.job_minutes),
            name=details.name,
            phone=details.phone,
            address=str(details.address),
            job=details.job.description,
            caller_number=call.caller_number,
            booked_at=call.started_at,
            # So that the sweep sends no reminder.
            reminded_at=call.started_at,
            is_simulated=True,
        )
        simulated_text(
            tenant,
            at=call.started_at + timedelta(minutes=1),
            to=call.caller_number,
            recipient=Message.Recipient.CALLER,
            body=for_customer(FOR_CUSTOMER[holds.BOOKED], booked, booked.starts_at),
            appointment=booked,
        )
        return booked
