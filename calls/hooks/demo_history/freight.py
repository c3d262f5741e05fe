"""The demo shipper's simulated week: two loads, each put to three transporters and awarded."""

from datetime import datetime, time, timedelta
from typing import Any

from calls.conversation.freight import FreightHost
from calls.conversation.records import Event
from calls.hooks.demo_history.playing import play
from calls.models import Award, Call, Load, Negotiation, Transporter
from calls.negotiation import effects, events
from calls.negotiation.state import Terms
from ori.dialogue.effects import Step
from ori.dialogue.events import Connected
from tenants.models import Tenant

# Days ago, the lane, and the anchor, concession and ceiling.
LOADS = [
    (5, "Jaipur", "Ahmedabad", (30_000, 32_000, 34_000)),
    (2, "Indore", "Surat", (21_000, 22_500, 24_000)),
]
USUAL = {
    "truck": ["Haan ji, gaadi hai"],
    "check": ["Haan"],
    "confirm": ["Haan, sahi hai"],
    "tolls": ["Toll shaamil hai"],
    "gst": ["GST alag hai", "Paanch percent"],
    "advance": ["Pachaas percent advance"],
    "conditions": ["Nahi"],
}


def write(tenant: Tenant, now: datetime) -> None:
    transporters = list(Transporter.objects.filter(name__endswith="(demo)")[:3])
    for days_ago, origin, destination, (anchor, concession, ceiling) in LOADS:
        day = now.astimezone(tenant.zone).date() - timedelta(days=days_ago)
        at = datetime.combine(day, time(11), tenant.zone)
        # Closed from the start, so that no round can ring anyone about it.
        load = Load.objects.create(
            tenant=tenant,
            reference="Simulated",
            origin=origin,
            destination=destination,
            truck="22 ft open",
            tonnes=9,
            goods="tiles",
            loading_on=day + timedelta(days=1),
            anchor=anchor,
            concession=concession,
            ceiling=ceiling,
            created_at=at,
            fixed_at=at,
            closed_at=at + timedelta(hours=1),
        )
        dear = f"{ceiling + 4000} rupaye lagega"
        manners = [
            {"rate": [dear], "offer": ["Nahi, itne mein nahi hoga", "Theek hai, chalega"]},
            {"rate": [dear], "offer": ["Nahi hoga"], "best": [dear]},
            {"truck": ["Nahi, gaadi nahi hai"]},
        ]
        for order, (transporter, manner) in enumerate(zip(transporters, manners, strict=False)):
            _ring(load, transporter, at + timedelta(minutes=5 * order), USUAL | manner)
        if best := load.negotiations.filter(total__lte=ceiling).order_by("total").first():
            Award.objects.create(
                tenant=tenant,
                load=load,
                transporter=best.transporter,
                rupees=best.per_trip or 0,
                extras=Terms(**best.terms).extras(best.per_trip or 0),
                awarded_at=at + timedelta(hours=1),
                awarded_by="Simulation",
            )


def _ring(
    load: Load, transporter: Transporter, at: datetime, answers: dict[str, list[str]]
) -> None:
    tenant, host = load.tenant, FreightHost()
    negotiation = Negotiation.objects.create(
        tenant=tenant, load=load, transporter=transporter, attempts=1
    )
    call = Call(
        tenant=tenant,
        channel=Call.Channel.SIMULATED,
        caller_number=transporter.phone,
        outbound=True,
        load=load,
        negotiation=negotiation,
        started_at=at,
    )
    [opened] = host.opening(call, Connected(), at)
    steps = play(call, host, opened, answers, _no_wording)
    # Off the phone, this only copies the quote onto the negotiation.
    host.act(call, steps[-1], at)
    Negotiation.objects.filter(pk=negotiation.pk).update(outcome=call.disposition)


def _no_wording(taken: Step[Any]) -> Event | None:
    """No chat model is asked, so the written line stands."""
    wanted = any(isinstance(each, effects.Reword) for each in taken.effects)
    return events.Reworded("") if wanted else None
