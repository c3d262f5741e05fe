"""Plays a scenario against a copy of its tenant, in a transaction that is always rolled back."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from django.db import transaction
from django.utils import timezone

from calls.conversation import records
from calls.conversation.chat_model import ChatSource, answered_by
from calls.conversation.disclosure import disclosures_in
from calls.conversation.hints import hints_for
from calls.conversation.turns import advance, close_call
from calls.models import Call
from calls.simulation.attentive import AgreeableCaller, AttentiveCaller, Rehearser
from calls.simulation.caller import Ear, LiveEar, ScriptedCaller
from calls.simulation.outcome import MOST_EXCHANGES, Conversation, Outcome, outcome_of
from calls.simulation.scenario import Booking, Scenario, ScenarioError, in_zone
from calls.simulation.texting import converse_by_text
from ori.dialogue.events import Connected, TransferAccepted, TransferFailed
from ori.dialogue.outcomes import Next
from ori.language.phones import caller_id
from outreach.models import Message, TextingSetup
from outreach.models.setup import setup_for
from tenants.business.sandbox import sandbox_copy
from tenants.business.spend import reserve, spent_today
from tenants.business.trades import TRADES
from tenants.customers.contacts import remember_contact
from tenants.events.outbox import deliver_pending
from tenants.models import Tenant
from tenants.scheduling import booking
from tenants.scope import across_tenants, tenant_scope


@dataclass(frozen=True)
class Trial:
    """What to try in place of the business's own greeting or chat model."""

    greeting: str = ""
    chat: ChatSource | None = None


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
    is_a_call = scenario.channel == "call"
    ear, rehearser = ear if is_a_call else None, Rehearser(scenario)
    if ear:
        with _staged(scenario, now, trial) as call, answered_by(lambda call: None):
            _converse(call, scenario, rehearser, spoken=scenario.spoken)
    with _staged(scenario, now, trial, lying_model=lying_model) as call, answered_by(trial.chat):
        tenant, number = call.tenant, call.caller_number
        caller = ScriptedCaller(scenario)
        if ear:
            kind = AttentiveCaller if attentive else AgreeableCaller
            caller = kind(scenario, ear, hints_for(tenant, number), rehearser.beats)
        if scenario.channel in ("sms", "whatsapp"):
            conversation = converse_by_text(tenant, scenario, number, call.started_at)
        else:
            spoken = is_a_call and (scenario.spoken or bool(ear))
            line = ear if isinstance(ear, LiveEar) else None
            with line.connected(call) if line else nullcontext():
                exchanges = _converse(call, scenario, caller, spoken=spoken, line=line)
            conversation = _read_turns(call, *exchanges)
        deliver_pending(tenant)
        return outcome_of(conversation, tenant, number)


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
        with tenant_scope(real):
            books = setup_for(real).books
        with tenant_scope(tenant):
            if not scenario.trade:
                TextingSetup.objects.create(tenant=tenant, books=books)
            yield _call_to(tenant, scenario, in_zone(now, tenant.zone), lying_model)
            spent = spent_today(tenant)
        # Texts and calendar writes wait for a commit, so none of them ever happens.
        transaction.set_rollback(True)
    if spent:
        with tenant_scope(real):
            reserve(real, spent, purpose="scenarios", essential=True)


def _call_to(tenant: Tenant, scenario: Scenario, now: datetime, lying_model: bool) -> Call:
    # A visitor to the website has no caller ID.
    number = None if scenario.channel == "widget" else caller_id(scenario.caller, tenant.region)
    call = Call.objects.create(
        tenant=tenant,
        channel=Call.Channel.SIMULATED,
        caller_number=number or "",
        started_at=now,
        lying_model=lying_model,
    )
    for position, earlier in enumerate(scenario.booked):
        _book_earlier(earlier, call, f"earlier:{position}", now)
    if scenario.known_as and call.caller_number:
        name = scenario.known_as[:200]
        remember_contact(tenant, caller_number=call.caller_number, name=name, phone="", address="")
    deliver_pending(tenant)
    Message.objects.all().delete()
    return call


def _book_earlier(earlier: Booking, call: Call, key: str, now: datetime) -> None:
    if earlier.starts_at is None:
        raise ScenarioError("Each entry of `booked` needs `starts_at`.")
    number = caller_id(earlier.phone, call.tenant.region) if earlier.phone else call.caller_number
    if number is None:
        raise ScenarioError(f"`booked`: {earlier.phone} is not a phone number.")
    starts_at = in_zone(earlier.starts_at, call.tenant.zone)
    try:
        booking.book(
            call.tenant,
            key=key,
            starts_at=starts_at,
            # It was booked earlier, so it may by now be close at hand, or overdue.
            now=min(now, starts_at - timedelta(hours=call.tenant.notice_hours)),
            name=earlier.name or "",
            phone=number,
            address=earlier.address or "",
            job=earlier.job or "an earlier booking",
            caller_number=number,
        )
    except booking.SlotTaken as error:
        raise ScenarioError(f"`booked`: {earlier.starts_at} is not an open slot.") from error


def _converse(
    call: Call,
    scenario: Scenario,
    caller: ScriptedCaller,
    *,
    spoken: bool,
    line: LiveEar | None = None,
) -> tuple[list[str], dict[int, str]]:
    """What Ori asked, and what the caller really said, by the turn that Ori's line was in."""
    now = call.started_at
    written = scenario.channel == "widget"
    can_transfer = scenario.transfer != "unavailable" and bool(call.tenant.transfer_target)
    reply = advance(call, Connected(can_transfer and not written, spoken, written), now=now)
    asked: list[str] = []
    meant: dict[int, str] = {}
    while reply.next is not Next.HANG_UP and len(asked) < MOST_EXCHANGES:
        if reply.next is Next.TRANSFER:
            accepted = scenario.transfer == "accepted"
            reply = advance(call, TransferAccepted() if accepted else TransferFailed(), now=now)
            continue
        asked.append(reply.asking)
        if line and (overheard := line.play(reply)):
            caller.interrupted()
            reply = advance(call, overheard, now=now)
            continue
        if (move := caller.respond(reply, records.load_state(call.state))) is None:
            break
        meant[reply.turn_id or 0] = caller.last_line
        reply = advance(call, move, now=now)
    close_call(call, now=now)
    return asked[1:], meant


def _read_turns(call: Call, asked: list[str], meant: dict[int, str]) -> Conversation:
    turns = list(call.turns.all())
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
    refusals = [refusal for turn in turns for refusal in turn.refusals]
    disclosures = disclosures_in(call)
    return Conversation(call.disposition, transcript, call.result, asked, refusals, disclosures)
