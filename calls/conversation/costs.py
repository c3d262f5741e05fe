"""What a call cost. Chat models and texts draw on the budget as they go, the rest at its end."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from django.db import transaction
from django.db.models import F, Q, QuerySet, Sum

from calls.conversation import records
from calls.models import Call, CostPart, SpeechService
from ori.language.gsm7 import segments
from outreach.models import Message
from tenants.business.chat import reserve_for_chat
from tenants.business.spend import reserve
from tenants.events import outbox
from tenants.models import Event, PriceTable, Reservation, Tenant


def texts_caused_by(call: Call) -> QuerySet[Message]:
    """A visit's texts carry the key of the call that booked it, whichever call changes it."""
    caused = Q(key__startswith=f"call:{call.pk}:") | Q(appointment__in=_visits_changed(call))
    texts = Message.objects.filter(caused, tenant=call.tenant_id, created_at__gte=call.started_at)
    return texts.exclude(kind=Message.Kind.REMINDER)


def _visits_changed(call: Call) -> list[int]:
    if call.is_freight or not call.state:
        return []
    state = records.load_state(call.state)
    return [visit.id for visit in state.caller.visits if visit not in state.visits]


Kind = CostPart.Kind
Metered = tuple[Kind, int, Decimal]

_COSTS_NOTHING = (Message.Status.UNSENT, Message.Status.BLOCKED)


def most_for_a_call(tenant: Tenant, *, outbound: bool = False) -> Decimal:
    """What to set aside for the line before answering or dialling."""
    prices = PriceTable.of(tenant)
    minute = prices.outgoing_minute if outbound else prices.incoming_minute
    return minute * tenant.max_call_minutes


def price_call(call: Call, now: datetime) -> None:
    """Runs once, as the call closes. A simulated call has no cost."""
    if call.channel == Call.Channel.SIMULATED:
        return
    call = Call.objects.select_related("tenant", "reservation").get(pk=call.pk)
    prices = PriceTable.of(call.tenant)
    metered = [_keep(call, *each) for each in _metered(call, prices, now) if each[1]]
    total = sum((part.amount for part in metered), Decimal(0))
    if call.reservation:
        call.reservation.settle(total)
    elif total:
        reserve(call.tenant, total, purpose=f"{call.channel} call", essential=True, now=now)
    _add_texts(call, prices)


def subscribe() -> None:
    outbox.subscribe("call.finished", _count_late_texts)


def _count_late_texts(event: Event) -> None:
    """A booking's texts are written by an earlier event, which may trail a quick hang-up."""
    if call := Call.objects.filter(pk=event.payload["call"], cost__isnull=False).first():
        _add_texts(call, PriceTable.of(call.tenant))


def _metered(call: Call, prices: PriceTable, now: datetime) -> Iterator[Metered]:
    turns = call.turns.exclude(event__type="HungUp")
    last = turns.last()
    left_ori_at = last.at if last else call.started_at
    if call.channel == Call.Channel.PHONE and not call.outbound:
        yield Kind.INCOMING, minutes_begun(now - call.started_at), prices.incoming_minute
    elif call.channel == Call.Channel.PHONE and (last or call.machine_answered):
        answered_at = turns.values_list("at", flat=True).first() or call.started_at
        yield Kind.OUTGOING, minutes_begun(now - answered_at), prices.outgoing_minute
    if call.stage == Call.Stage.PERSON:
        yield Kind.TRANSFER, minutes_begun(now - left_ori_at), prices.transfer_minute
    if last is None or call.channel not in (Call.Channel.PHONE, Call.Channel.BROWSER):
        return
    language = SpeechService.Language.HINDI if call.is_freight else SpeechService.Language.ENGLISH
    jobs = SpeechService.jobs_done_for(call.tenant, language)
    if SpeechService.Job.HEARING in jobs:
        until = now if call.stage == Call.Stage.ORI else left_ori_at
        yield Kind.HEARING, minutes_begun(until - call.started_at), prices.hearing_minute
    if SpeechService.Job.SPEAKING in jobs:
        characters = sum(map(len, turns.values_list("said", flat=True)))
        yield Kind.SPEAKING, characters, prices.speaking_thousand / 1000


@transaction.atomic
def _add_texts(call: Call, prices: PriceTable) -> None:
    bodies = texts_caused_by(call).exclude(status__in=_COSTS_NOTHING).values_list("body", flat=True)
    if count := sum(map(segments, bodies)):
        _keep(call, Kind.TEXTS, count, prices.text_segment)
    total = call.cost_parts.aggregate(total=Sum("amount", default=0))["total"]
    Call.objects.filter(pk=call.pk).update(cost=total)


def _keep(call: Call, kind: Kind, quantity: int, price: Decimal) -> CostPart:
    figures = {"quantity": quantity, "amount": round(quantity * price, 6)}
    return CostPart.objects.update_or_create(figures, tenant=call.tenant, call=call, kind=kind)[0]


def minutes_begun(duration: timedelta) -> int:
    """Carriers bill each minute that is begun."""
    return max(1, math.ceil(duration.total_seconds() / 60))


@dataclass(frozen=True)
class Billed:
    call: Call
    reservation: Reservation

    def settle(self, actual: Decimal, /) -> None:
        self.reservation.settle(actual)
        part, _ = CostPart.objects.get_or_create(
            tenant=self.call.tenant, call=self.call, kind=CostPart.Kind.CHAT
        )
        CostPart.objects.filter(pk=part.pk).update(
            quantity=F("quantity") + 1, amount=F("amount") + actual
        )


def reserve_for(call: Call, amount: Decimal) -> Billed | None:
    reservation = reserve_for_chat(call.tenant, amount)
    return Billed(call, reservation) if reservation else None
