"""Who is to be rung about a load and when: first calls, retries, callbacks and ring-backs."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Case, Exists, OuterRef, QuerySet, Value, When
from django.urls import reverse

from calls.loads.awards import tell_transporters
from calls.loads.hours import day_of, next_opening, rules_of
from calls.loads.lanes import fix_ladder
from calls.models import Call, Load, Negotiation, Transporter
from calls.negotiation.ladder import LadderError
from calls.negotiation.outcomes import FOR_A_PERSON, INCONCLUSIVE, OUTCOMES
from calls.negotiation.rupees import in_rupees
from calls.negotiation.state import Outcome
from outreach.compliance.consent import consent_for, in_force, suppressed
from outreach.models import Consent, Suppression, Thread
from outreach.notices.roles import Role, notify
from tenants.events.outbox import publish

RATE_AGREED = "rate.agreed"
# However often someone says "ring me later".
MOST_CALLS = 8
UNNAMED_CALLBACK = timedelta(hours=1)
OPTED_OUT = "They have opted out."
NO_CONSENT = "No consent to automated calls is recorded."


class CannotStart(Exception):
    """Says why, in words for the operator."""


def objection_to(transporter: Transporter, now: datetime) -> str:
    """Why this transporter must not be rung about anything, or ""."""
    tenant, number = transporter.tenant, transporter.phone
    if suppressed(tenant, number):
        return OPTED_OUT
    if not consent_for(tenant, number, now, medium=Consent.Medium.CALLS):
        return NO_CONSENT
    return ""


def with_objections(transporters: QuerySet[Transporter], now: datetime) -> QuerySet[Any]:
    """For lists: what `objection_to` would say of each, as its `objection`, in the one query."""
    tenant, phone = OuterRef("tenant"), OuterRef("phone")
    opted_out = Suppression.objects.filter(tenant=tenant, number=phone)
    paused = Thread.objects.filter(tenant=tenant, address=phone, paused=True)
    consents = in_force(now, Consent.Medium.CALLS).filter(tenant=tenant, number=phone)
    return transporters.annotate(
        objection=Case(
            When(Exists(opted_out) | Exists(paused), then=Value(OPTED_OUT)),
            When(Exists(consents.filter(basis=Consent.Basis.EXPRESS)), then=Value("")),
            default=Value(NO_CONSENT),
        )
    )


def objection(negotiation: Negotiation, now: datetime) -> str:
    """Why this call must not be placed, or ""."""
    if negotiation.load.closed_at:
        return "The load is closed."
    if day_of(now) > negotiation.load.loading_on:
        return "The loading date has passed."
    return objection_to(negotiation.transporter, now)


def is_settled(negotiation: Negotiation) -> bool:
    """They have given their answer, or asked to be left. A new round does not ring them."""
    final = (Outcome.DEFERRED, Outcome.WRONG_NUMBER, Outcome.DO_NOT_CALL, Outcome.ABUSE)
    return negotiation.confirmed or negotiation.outcome in final


@transaction.atomic
def start_round(
    load: Load, transporters: Iterable[Transporter], *, now: datetime
) -> list[Negotiation]:
    """Fix the ladder and plan a call to each. Returns those whom this added to the round."""
    load.refresh_from_db(from_queryset=Load.objects.select_for_update(no_key=True))
    first_call_at = next_opening(rules_of(load.tenant), now)
    if load.closed_at:
        raise CannotStart("This load is closed.")
    if day_of(first_call_at) > load.loading_on:
        raise CannotStart("No calling hours are left before the loading date ends.")
    try:
        fix_ladder(load, now)
    except LadderError as error:
        raise CannotStart(str(error)) from error

    added = []
    for transporter in transporters:
        negotiation, _ = Negotiation.objects.select_for_update(no_key=True).get_or_create(
            tenant=load.tenant, load=load, transporter=transporter
        )
        if not (negotiation.in_round or is_settled(negotiation)):
            negotiation.in_round, negotiation.attempts = True, 0
            plan(negotiation, first_call_at)
            if negotiation.in_round:
                added.append(negotiation)
    return added


def stop_round(load: Load) -> int:
    """Calls under way finish, and no more are placed."""
    ringing = load.negotiations.filter(in_round=True)
    return ringing.update(in_round=False, next_call_at=None, note="")


def plan(negotiation: Negotiation, moment: datetime | None) -> None:
    """Ring them at this time or the next permitted one. With None they leave the round."""
    negotiation.note = ""
    if moment:
        moment = next_opening(rules_of(negotiation.tenant), moment)
        negotiation.note = objection(negotiation, moment)
    negotiation.next_call_at = None if negotiation.note else moment
    negotiation.in_round = negotiation.next_call_at is not None
    negotiation.save(update_fields=["in_round", "attempts", "next_call_at", "note"])


def resume_if_ringing_back(call: Call, now: datetime) -> bool:
    """Make an incoming call a freight call, if Ori has rung this number about an open load."""
    rung = Call.objects.filter(
        tenant=call.tenant_id,
        outbound=True,
        caller_number=call.caller_number,
        negotiation__isnull=False,
        load__closed_at=None,
        load__loading_on__gte=day_of(now),
    )
    latest = rung.exclude(negotiation__outcome=Outcome.WRONG_NUMBER).defer("state").first()
    if latest:
        call.load_id, call.negotiation_id = latest.load_id, latest.negotiation_id
        call.save(update_fields=["load", "negotiation"])
    return latest is not None


def follow_up(call: Call, *, callback_at: datetime | None, now: datetime) -> None:
    """Note how a call ended, and decide whether there is to be another."""
    locked = Negotiation.objects.select_for_update(no_key=True)
    negotiation = locked.filter(pk=call.negotiation_id or 0).first()
    if negotiation is None:
        return
    outcome = call.disposition
    # A call that came to nothing changes nothing, unless the round was waiting on it.
    awaited = call.outbound and negotiation.in_round
    if awaited or outcome not in INCONCLUSIVE or not negotiation.outcome:
        negotiation.outcome = outcome
        negotiation.save(update_fields=["outcome"])
        if call.channel == Call.Channel.PHONE:
            plan(negotiation, _next_call(call, negotiation, callback_at, now))
    if outcome == Outcome.AGREED:
        publish(call.tenant, RATE_AGREED, negotiation=negotiation.pk, call=str(call.pk))
    if negotiation.load.closed_at:
        tell_transporters(negotiation.load)
    elif outcome in FOR_A_PERSON and call.channel == Call.Channel.PHONE:
        _fetch_a_person(call, negotiation)


def _next_call(
    call: Call, negotiation: Negotiation, callback_at: datetime | None, now: datetime
) -> datetime | None:
    rules = rules_of(call.tenant)
    if call.disposition == Outcome.CALLBACK:
        # One asked for on a ring-back is kept even if Ori had given up on them.
        wanted = negotiation.in_round or not call.outbound
        if wanted and negotiation.attempts < MOST_CALLS:
            return max(callback_at or now + UNNAMED_CALLBACK, now)
    elif call.disposition in INCONCLUSIVE and negotiation.in_round and not negotiation.confirmed:
        asked = negotiation.calls.filter(disposition=Outcome.CALLBACK).count()
        if negotiation.attempts < min(rules.attempts + asked, MOST_CALLS):
            return now + timedelta(minutes=rules.retry_minutes)
    return None


def _fetch_a_person(call: Call, negotiation: Negotiation) -> None:
    transporter, load = negotiation.transporter, negotiation.load
    quote = f" Their quote: {in_rupees(rate, 'Rs ')}." if (rate := negotiation.per_trip) else ""
    if negotiation.total and negotiation.total != rate:
        quote += f" With tolls and GST: {in_rupees(negotiation.total, 'Rs ')}."
    page = settings.ORI_PUBLIC_URL + reverse("admin:calls_load_change", args=[load.pk])
    notify(
        call.tenant,
        Role.DISPATCH,
        key=f"call:{call.pk}:freight",
        body=(
            f"{load}: {transporter} ({transporter.phone}) needs a person. "
            f"{OUTCOMES[call.disposition]}.{quote} {page}"
        ),
    )
