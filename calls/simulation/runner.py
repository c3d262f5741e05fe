"""Plays a scenario against a copy of its tenant, in a transaction that is always rolled back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.utils import timezone

from calls.conversation import advance, close_call
from calls.evaluation.disclosure import disclosures_in
from calls.host import records
from calls.host.chat import ChatSource, answered_by
from calls.host.vocabulary import vocabulary_for
from calls.models import Call
from calls.reception.events import Connected, TransferAccepted, TransferFailed
from calls.reception.outcomes import Next
from calls.simulation.attentive import AttentiveCaller, Rehearser
from calls.simulation.caller import Ear, ScriptedCaller
from calls.simulation.scenario import Booking, Scenario, ScenarioError, in_zone
from ori.language.phones import caller_id
from outreach.models import Message
from tenants import scheduling
from tenants.console.trades import TRADES
from tenants.contacts import remember_contact
from tenants.events import deliver_pending
from tenants.models import Appointment, Tenant
from tenants.sandbox import sandbox_copy
from tenants.scope import across_tenants, tenant_scope
from tenants.spend import reserve, spent_today

MOST_EXCHANGES = 80


@dataclass(frozen=True)
class Trial:
    """What to try in place of the business's own greeting or chat model."""

    greeting: str = ""
    chat: ChatSource | None = None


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
    disclosures: list[dict[str, str]] = field(default_factory=list)


def simulate(
    scenario: Scenario,
    *,
    ear: Ear | None = None,
    lying_model: bool = False,
    attentive: bool = True,
    trial: Trial | None = None,
) -> Outcome:
    """With an `ear` the caller speaks, and unless told otherwise notices being misheard."""
    trial, now = trial or Trial(), scenario.now or timezone.now()
    rehearser = Rehearser(scenario)
    if ear and attentive:
        with _staged(scenario, now, trial) as call, answered_by(lambda call: None):
            _converse(call, scenario, rehearser, spoken=scenario.spoken)
    with _staged(scenario, now, trial, lying_model=lying_model) as call, answered_by(trial.chat):
        words = vocabulary_for(call.tenant) if ear else {}
        caller = ScriptedCaller(scenario, ear, words)
        if ear and attentive:
            caller = AttentiveCaller(scenario, ear, words, rehearser.beats)
        asked, meant = _converse(call, scenario, caller, spoken=scenario.spoken or bool(ear))
        deliver_pending(call.tenant)
        return _read_rows(call, asked, meant)


@contextmanager
def _staged(
    scenario: Scenario, now: datetime, trial: Trial, *, lying_model: bool = False
) -> Iterator[Call]:
    """A call about to be answered. Only what it spends on chat models outlasts it."""
    with across_tenants():
        real = Tenant.objects.filter(slug=scenario.tenant).first()
        if real is None:
            raise ScenarioError(f'{scenario.name}: there is no tenant "{scenario.tenant}".')
        left = max(real.daily_budget - spent_today(real), Decimal(0))
    with transaction.atomic():
        changed = TRADES[scenario.trade].settings if scenario.trade else {}
        job = timedelta(minutes=changed.get("job_minutes", real.job_minutes))
        busy = [span.between(real.zone, job) for span in scenario.busy]
        tenant = sandbox_copy(real, busy=busy, trade=scenario.trade)
        tenant.daily_budget, tenant.greeting = left, trial.greeting or tenant.greeting
        with tenant_scope(tenant):
            yield _call_to(tenant, scenario, in_zone(now, tenant.zone), lying_model)
            spent = spent_today(tenant)
        # Texts and calendar writes wait for a commit, so none of them ever happens.
        transaction.set_rollback(True)
    if spent:
        with tenant_scope(real):
            reserve(real, spent, purpose="scenarios", essential=True)


def _call_to(tenant: Tenant, scenario: Scenario, now: datetime, lying_model: bool) -> Call:
    call = Call.objects.create(
        tenant=tenant,
        channel=Call.Channel.SIMULATED,
        caller_number=caller_id(scenario.caller, tenant.region) or "",
        started_at=now,
        lying_model=lying_model,
    )
    for number, booking in enumerate(scenario.booked):
        _book_earlier(booking, call, f"earlier:{number}", now)
    if scenario.known_as and call.caller_number:
        name = scenario.known_as[:200]
        remember_contact(tenant, caller_number=call.caller_number, name=name, phone="", address="")
    deliver_pending(tenant)
    Message.objects.all().delete()
    return call


def _book_earlier(booking: Booking, call: Call, key: str, now: datetime) -> None:
    if booking.starts_at is None:
        raise ScenarioError("Each entry of `booked` needs `starts_at`.")
    number = caller_id(booking.phone, call.tenant.region) if booking.phone else call.caller_number
    if number is None:
        raise ScenarioError(f"`booked`: {booking.phone} is not a phone number.")
    try:
        scheduling.book(
            call.tenant,
            key=key,
            starts_at=in_zone(booking.starts_at, call.tenant.zone),
            now=now,
            name=booking.name or "",
            phone=number,
            address=booking.address or "",
            job=booking.job or "an earlier booking",
            caller_number=number,
        )
    except scheduling.SlotTaken as error:
        raise ScenarioError(f"`booked`: {booking.starts_at} is not an open slot.") from error


def _converse(
    call: Call, scenario: Scenario, caller: ScriptedCaller, *, spoken: bool
) -> tuple[list[str], dict[int, str]]:
    """What Ori asked, and what the caller really said, by the turn that Ori's line was in."""
    now = call.started_at
    can_transfer = scenario.transfer != "unavailable" and bool(call.tenant.transfer_target)
    reply = advance(call, Connected(can_transfer, spoken), now=now)
    asked: list[str] = []
    meant: dict[int, str] = {}
    while reply.next is not Next.HANG_UP and len(asked) < MOST_EXCHANGES:
        if reply.next is Next.TRANSFER:
            accepted = scenario.transfer == "accepted"
            reply = advance(call, TransferAccepted() if accepted else TransferFailed(), now=now)
            continue
        asked.append(reply.asking)
        if (move := caller.respond(reply, records.load_state(call.state))) is None:
            break
        meant[reply.turn_id or 0] = caller.last_line
        reply = advance(call, move, now=now)
    close_call(call, now=now)
    return asked[1:], meant


def _read_rows(call: Call, asked: list[str], meant: dict[int, str]) -> Outcome:
    turns = list(call.turns.all())
    booked = Appointment.objects.filter(status=Appointment.Status.BOOKED).order_by("starts_at")
    transcript, line = [], ""
    for turn in turns:
        heard = {"speaker": "caller", "text": turn.heard, "rule": turn.rule}
        if line and "<" not in line and line != turn.heard:
            transcript.append(heard | {"meant": line})
        elif turn.heard:
            transcript.append(heard)
        if turn.said:
            transcript.append({"speaker": "agent", "text": turn.said, "rule": turn.rule})
        line = meant.get(turn.pk, "")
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
            for each in sorted(booked, key=lambda each: each.caller_number != call.caller_number)
        ],
        texts=[{"to": text.to, "body": text.body} for text in Message.objects.order_by("id")],
        transcript=transcript,
        result=call.result,
        asked=asked,
        refusals=[refusal for turn in turns for refusal in turn.refusals],
        zone=call.tenant.time_zone,
        disclosures=disclosures_in(call),
    )
