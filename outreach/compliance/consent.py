"""Who has said no, and who has said yes. Both go by number, for texts and calls alike."""

from datetime import datetime, timedelta

import phonenumbers
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from outreach.models import Consent, Suppression, Thread
from tenants.models import Tenant

# Sent with `tenant` and `number`, inside the transaction that records an opt-out.
opted_out = Signal()

# The law sets no term on a published number, but a page read long ago proves little.
LASTS = {
    Consent.Basis.PURCHASE: timedelta(days=730),
    Consent.Basis.INQUIRY: timedelta(days=181),
    Consent.Basis.PUBLISHED: timedelta(days=181),
}


def has_opted_out(tenant: Tenant, number: str) -> bool:
    return Suppression.objects.filter(tenant=tenant, number=number).exists()


def suppressed(tenant: Tenant, number: str) -> bool:
    """Whether to leave them alone: they opted out, or may have and nobody has looked yet."""
    paused = Thread.objects.filter(tenant=tenant, address=number, paused=True)
    return has_opted_out(tenant, number) or paused.exists()


@transaction.atomic
def opt_out(tenant: Tenant, number: str, *, reason: str, now: datetime) -> bool:
    """Suppress the number and end its consents. True the first time."""
    # Also takes the thread's lock, so a text being checked is settled before or after this.
    Thread.objects.filter(tenant=tenant, address=number).update(paused=False, attention="")
    _, created = Suppression.objects.get_or_create(
        tenant=tenant, number=number, defaults={"reason": reason[:200], "created_at": now}
    )
    end_consents(Consent.objects.filter(tenant=tenant, number=number), now)
    if created:
        opted_out.send(Suppression, tenant=tenant, number=number)
    return created


def opt_in(tenant: Tenant, number: str) -> bool:
    """Lift an opt-out, if there is one. The consents that it ended stay ended."""
    return Suppression.objects.filter(tenant=tenant, number=number).delete()[0] > 0


def expiry(basis: str, given_at: datetime) -> datetime | None:
    lasts = LASTS.get(Consent.Basis(basis))
    return given_at + lasts if lasts else None


def record_consent(
    tenant: Tenant,
    number: str,
    basis: Consent.Basis,
    *,
    evidence: str,
    given_at: datetime,
    source: str = "",
    medium: Consent.Medium = Consent.Medium.TEXTS,
) -> Consent:
    """The same evidence again neither renews a consent nor revives it.

    Implied consent is the exception, if dated later: a new purchase, or the page read afresh.
    """
    facts = {"tenant": tenant, "number": number, "medium": medium, "basis": basis}
    same = Consent.objects.filter(**facts, evidence=evidence)
    if basis != Consent.Basis.EXPRESS:
        same = same.filter(given_at__gt=given_at - timedelta(days=1))
    return same.first() or Consent.objects.create(
        **facts,
        evidence=evidence,
        source=source[:500],
        given_at=given_at,
        expires_at=given_at if has_opted_out(tenant, number) else expiry(basis, given_at),
    )


def consent_for(
    tenant: Tenant, number: str, now: datetime, medium: Consent.Medium = Consent.Medium.TEXTS
) -> Consent | None:
    given = in_force(now, medium).filter(tenant=tenant, number=number)
    return next((each for each in given if is_enough(each.basis, number, medium)), None)


def in_force(now: datetime, medium: Consent.Medium = Consent.Medium.TEXTS) -> QuerySet[Consent]:
    """Latest first."""
    return Consent.objects.filter(medium=medium).exclude(expires_at__lte=now).order_by("-given_at")


def is_enough(basis: str, number: str, medium: Consent.Medium = Consent.Medium.TEXTS) -> bool:
    """Implied consent is Canadian law, and for texts alone. Anything else must be express."""
    may_be_implied = medium == Consent.Medium.TEXTS and _is_canadian(number)
    return may_be_implied or basis == Consent.Basis.EXPRESS


def end_consents(consents: QuerySet[Consent], now: datetime) -> int:
    """Says how many had not ended already."""
    return consents.exclude(expires_at__lte=now).update(expires_at=now)


def _is_canadian(number: str) -> bool:
    return number.startswith("+1") and (
        phonenumbers.region_code_for_number(phonenumbers.parse(number)) == "CA"
    )
