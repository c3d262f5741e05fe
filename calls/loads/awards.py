"""Closing a load, once: by awarding it, or by calling it off."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q

from calls.loads.hours import day_of
from calls.models import Award, Load, Negotiation, PastRate
from calls.negotiation.rupees import in_rupees
from calls.negotiation.state import Outcome, Terms
from outreach.notices.roles import Role, notify


class AlreadyClosed(Exception):
    pass


@transaction.atomic
def award(negotiation: Negotiation, *, rupees: int, by: str, now: datetime) -> Award:
    """A person's decision, so it may be above the ceiling."""
    load, transporter = negotiation.load, negotiation.transporter
    _close(load, now)
    given = Award.objects.create(
        tenant=load.tenant,
        load=load,
        transporter=transporter,
        rupees=rupees,
        extras=Terms(**negotiation.terms).extras(rupees),
        awarded_at=now,
        awarded_by=by,
    )
    PastRate.objects.create(
        tenant=load.tenant,
        origin=load.origin,
        destination=load.destination,
        truck=load.truck,
        rupees=rupees,
        date=day_of(now),
        transporter=transporter.name,
    )
    tell_transporters(load)
    return given


@transaction.atomic
def call_off(load: Load, *, now: datetime) -> None:
    _close(load, now)
    tell_transporters(load)


def tell_transporters(load: Load) -> None:
    """Text the winner, and the others who quoted. Each is told once, however often this runs."""
    given = Award.objects.filter(load=load).first()
    winner = given.transporter_id if given else None
    about = f"{load.tenant.name}: {load}, {load.truck}, {load.loading_on:%-d %b}"
    waiting = Q(per_trip__isnull=False) & ~Q(outcome=Outcome.WRONG_NUMBER)
    for negotiation in load.negotiations.filter(waiting | Q(transporter=winner)):
        if given and negotiation.transporter_id == winner:
            news = f"Yeh load aapko diya gaya hai, {in_rupees(given.rupees, 'Rs ')} per trip par."
        else:
            news = "Is load ke liye ab gaadi nahi chahiye. Rate dene ke liye dhanyavaad."
        notify(
            load.tenant,
            Role.CALLER,
            key=closing_key(load),
            body=f"{about}. {news}",
            caller_number=negotiation.transporter.phone,
        )


def closing_key(load: Load) -> str:
    return f"load:{load.pk}:closed"


def _close(load: Load, now: datetime) -> None:
    if not Load.objects.filter(pk=load.pk, closed_at=None).update(closed_at=now):
        raise AlreadyClosed("This load has already been awarded or called off.")
    load.closed_at = now
    load.negotiations.update(in_round=False, next_call_at=None, note="")
