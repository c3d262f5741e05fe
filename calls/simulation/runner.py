"""Plays a scenario against a copy of its tenant, in a transaction that is always rolled back."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from calls.conversation import advance, close_call
from calls.models import Call
from calls.reception.events import Connected, TransferAccepted, TransferFailed
from calls.reception.outcomes import Next
from calls.simulation.caller import Ear, ScriptedCaller
from calls.simulation.scenario import Booking, Scenario, ScenarioError, in_zone
from ori.language.phones import caller_id
from outreach.models import Message
from tenants import scheduling
from tenants.events import deliver_pending
from tenants.models import Appointment, Tenant
from tenants.sandbox import sandbox_copy
from tenants.scope import across_tenants, tenant_scope

MOST_EXCHANGES = 80


@dataclass(frozen=True)
class Outcome:
    """The rows that a simulated call left, read before they are rolled back."""

    disposition: str
    appointments: list[dict[str, str]]
    texts: list[dict[str, str]]
    transcript: list[dict[str, str]]
    result: dict[str, Any]
    asked: list[str]
    refusals: list[dict[str, str]]
    zone: str


@transaction.atomic
def simulate(scenario: Scenario, *, ear: Ear | None = None, lying_model: bool = False) -> Outcome:
    with across_tenants():
        real = Tenant.objects.filter(slug=scenario.tenant).first()
        if real is None:
            raise ScenarioError(f'{scenario.name}: there is no tenant "{scenario.tenant}".')
        job = timedelta(minutes=real.job_minutes)
        tenant = sandbox_copy(real, busy=[span.between(real.zone, job) for span in scenario.busy])
    now = in_zone(scenario.now, tenant.zone) if scenario.now else timezone.now()
    with tenant_scope(tenant):
        call = Call.objects.create(
            tenant=tenant,
            channel=Call.Channel.SIMULATED,
            caller_number=caller_id(scenario.caller, tenant.region) or "",
            started_at=now,
            lying_model=lying_model,
        )
        for number, booking in enumerate(scenario.booked):
            _book_earlier(booking, call, f"earlier:{number}", now)
        deliver_pending(tenant)
        Message.objects.all().delete()
        asked = _converse(call, scenario, ScriptedCaller(scenario, ear), now)
        deliver_pending(tenant)
        outcome = _read_rows(call, asked)
    # Texts and calendar writes wait for a commit, so none of them ever happens.
    transaction.set_rollback(True)
    return outcome


def _book_earlier(booking: Booking, call: Call, key: str, now: datetime) -> None:
    if booking.starts_at is None:
        raise ScenarioError("Each entry of `booked` needs `starts_at`.")
    try:
        scheduling.book(
            call.tenant,
            key=key,
            starts_at=in_zone(booking.starts_at, call.tenant.zone),
            now=now,
            name=booking.name or "",
            phone=booking.phone or call.caller_number,
            address=booking.address or "",
            job=booking.job or "an earlier booking",
            caller_number=booking.phone or call.caller_number,
        )
    except scheduling.SlotTaken as error:
        raise ScenarioError(f"`booked`: {booking.starts_at} is not an open slot.") from error


def _converse(call: Call, scenario: Scenario, caller: ScriptedCaller, now: datetime) -> list[str]:
    can_transfer = scenario.transfer != "unavailable" and bool(call.tenant.transfer_target)
    reply = advance(call, Connected(can_transfer), now=now)
    asked: list[str] = []
    while reply.next is not Next.HANG_UP and len(asked) < MOST_EXCHANGES:
        if reply.next is Next.TRANSFER:
            accepted = scenario.transfer == "accepted"
            reply = advance(call, TransferAccepted() if accepted else TransferFailed(), now=now)
            continue
        asked.append(reply.asking)
        if (move := caller.answer(reply.asking)) is None:
            break
        reply = advance(call, move, now=now)
    close_call(call, now=now)
    return asked[1:]


def _read_rows(call: Call, asked: list[str]) -> Outcome:
    turns = list(call.turns.all())
    booked = Appointment.objects.filter(status=Appointment.Status.BOOKED).order_by("starts_at")
    return Outcome(
        disposition=call.disposition,
        appointments=[
            {
                "name": each.name,
                "phone": each.phone,
                "address": each.address,
                "job": each.job,
                "starts_at": each.starts_at.astimezone(call.tenant.zone).isoformat(),
            }
            for each in booked
        ],
        texts=[{"to": text.to, "body": text.body} for text in Message.objects.order_by("id")],
        transcript=[
            {"speaker": speaker, "text": text, "rule": turn.rule}
            for turn in turns
            for speaker, text in (("caller", turn.heard), ("agent", turn.said))
            if text
        ],
        result=call.result,
        asked=asked,
        refusals=[refusal for turn in turns for refusal in turn.refusals],
        zone=call.tenant.time_zone,
    )
