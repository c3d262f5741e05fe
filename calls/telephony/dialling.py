"""Places the calls that are due. Each is recorded and claimed before its carrier hears of it."""

import logging
from datetime import datetime, timedelta
from decimal import Decimal

from celery import shared_task
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from redis import RedisError

from calls.conversation.costs import most_for_a_call
from calls.loads.hours import next_opening, rules_of
from calls.loads.rounds import objection, plan
from calls.models import Call, Negotiation
from calls.negotiation.outcomes import Unreached
from calls.speech import hindi_setup
from calls.speech.hindi_setup import fetch_hindi_speech
from calls.telephony.carriers import Carrier, NotPlaced, carrier_for
from calls.voice import slots
from calls.voice.watchdog import end_call
from tenants.business.spend import OverBudget, reserve
from tenants.models import SendingHold, Tenant
from tenants.models.locks import one_at_a_time
from tenants.scope import across_tenants, tenant_scope

logger = logging.getLogger(__name__)

# Time to ring and to tell a machine from a person. After it, a call with no news has failed.
RINGING_LEASE = timedelta(minutes=4)


def dial_everyone_due(now: datetime | None = None) -> None:
    with across_tenants():
        tenants = {each.tenant for each in _due(now or timezone.now()).select_related("tenant")}
    for tenant in tenants:
        try:
            with tenant_scope(tenant):
                dial_due(tenant, now or timezone.now())
        except Exception:
            logger.exception("Could not dial for %s", tenant.slug)


def dial_due(tenant: Tenant, now: datetime) -> list[Call]:
    """Safe to run twice at once. What is held up keeps its turn, with a note of why."""
    carrier = carrier_for(tenant)
    held_up = hold_up(tenant) or _without_a_worker()
    if held_up or carrier is None:
        _due(now).filter(tenant=tenant).update(note=held_up)
        return []
    placed = []
    while call := _claim(tenant, carrier, now):
        _place(call, carrier, now)
        placed.append(call)
    return placed


def hold_up(tenant: Tenant) -> str:
    """What in the set-up keeps this business from ringing anyone, or ""."""
    if carrier_for(tenant) is None:
        return "Ori needs an Exotel account, or a Twilio account and number, to ring anyone."
    if SendingHold.is_on(tenant.pk):
        return "Calls are on hold after a restore. Resume them on the console's first page."
    return hindi_setup.missing(tenant)


def _due(now: datetime) -> QuerySet[Negotiation]:
    return Negotiation.objects.filter(in_round=True, next_call_at__lte=now)


def _without_a_worker() -> str:
    try:
        slot = slots.reserve()
    except (slots.NoFreeWorker, RedisError):
        return "No voice worker is free."
    slots.release(slot.worker, slot.id)
    return ""


def _claim(tenant: Tenant, carrier: Carrier, now: datetime) -> Call | None:
    rules = rules_of(tenant)
    with one_at_a_time(tenant):
        live = Call.objects.filter(tenant=tenant, channel=Call.Channel.PHONE, ended_at=None)
        if live.filter(outbound=True).count() >= rules.at_once:
            return None
        on_the_line = Q(transporter__phone__in=live.values("caller_number"))
        due = _due(now).filter(~on_the_line, tenant=tenant).order_by("next_call_at", "id")
        for negotiation in due.select_for_update(no_key=True, of=["self"]):
            if objection(negotiation, now) or next_opening(rules, now) > now:
                plan(negotiation, now)
                continue
            try:
                return _record(negotiation, carrier, now)
            except OverBudget as error:
                due.update(note=str(error))
                break
    return None


def _record(negotiation: Negotiation, carrier: Carrier, now: datetime) -> Call:
    tenant = negotiation.tenant
    most = most_for_a_call(tenant, outbound=True)
    reservation = reserve(tenant, most, purpose="freight call", now=now)
    negotiation.attempts += 1
    negotiation.next_call_at, negotiation.note = None, ""
    negotiation.save(update_fields=["attempts", "next_call_at", "note"])
    return Call.objects.create(
        tenant=tenant,
        channel=Call.Channel.PHONE,
        outbound=True,
        load=negotiation.load,
        negotiation=negotiation,
        caller_number=negotiation.transporter.phone,
        dialled_number=carrier.line,
        reservation=reservation,
        started_at=now,
        expires_at=now + RINGING_LEASE,
    )


def _place(call: Call, carrier: Carrier, now: datetime) -> None:
    """A call that may have been placed is left open, for its webhooks or its lease to end."""
    try:
        sid = carrier.place(call)
    except NotPlaced as refusal:
        assert call.reservation
        call.reservation.settle(Decimal(0))
        Call.objects.filter(pk=call.pk).update(disposition=Unreached.FAILED, reservation=None)
        end_call(call, now=now)
        Negotiation.objects.filter(calls=call).update(note=str(refusal)[:300])
    else:
        Call.objects.filter(pk=call.pk, carrier_sid="").update(carrier_sid=sid)


@shared_task(name="calls.tasks.dial_transporters")
def dial_transporters(tenant_id: int) -> None:
    with tenant_scope(tenant_id):
        dial_due(Tenant.objects.get(pk=tenant_id), timezone.now())


def begin_dialling(tenant_id: int) -> None:
    """On commit, rather than at the next minute's sweep."""
    transaction.on_commit(lambda: dial_transporters.delay(tenant_id), robust=True)
    transaction.on_commit(lambda: fetch_hindi_speech.delay(tenant_id), robust=True)
