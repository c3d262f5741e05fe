"""The periods that an owner sets, and the daily sweep that applies them."""

import logging
from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from tenants.accounts import audit
from tenants.accounts.access import Visitor
from tenants.models import Retention, Tenant
from tenants.privacy import registry
from tenants.privacy.erasure import remove
from tenants.privacy.gathering import gather
from tenants.privacy.registry import Dossier, Expiry, Period, Tie
from tenants.scope import across_tenants, tenant_scope

log = logging.getLogger(__name__)

BATCH = 200
# For each kind of row in each business, so that one backlog cannot take the whole day.
MOST_BATCHES = 250


def periods() -> dict[str, Period]:
    return dict(sorted(registry.periods.items(), key=lambda each: each[1].order))


def days_of(tenant: Tenant) -> dict[str, int]:
    """What is not here is kept."""
    return dict(Retention.objects.filter(tenant=tenant).values_list("kind", "days"))


@transaction.atomic
def set_days(tenant: Tenant, wanted: Mapping[str, int | None], *, by: Visitor | str) -> None:
    was, edits = days_of(tenant), []
    for name, days in wanted.items():
        if days == was.get(name):
            continue
        if days:
            Retention.objects.update_or_create({"days": days}, tenant=tenant, kind=name)
        else:
            Retention.objects.filter(tenant=tenant, kind=name).delete()
        edits.append(f"{periods()[name].title}: {_lasts(was.get(name))} → {_lasts(days)}")
    if edits:
        audit.record(tenant, "\n".join(["Changed how long things are kept.", *edits]), by=by)


def overdue(tenant: Tenant, name: str, days: int, now: datetime) -> int:
    """How many would go at the next sweep."""
    counted = (step for step in periods()[name].steps if step.counted)
    before = now - timedelta(days=days)
    return sum(step.due(before).filter(tenant=tenant).count() for step in counted)


def sweep(now: datetime | None = None) -> None:
    now = now or timezone.now()
    with across_tenants():
        tenants = list(Tenant.objects.filter(pk__in=Retention.objects.values("tenant")))
    for tenant in tenants:
        with tenant_scope(tenant):
            days = days_of(tenant)
            for name in filter(days.get, periods()):
                try:
                    for step in periods()[name].steps:
                        _expire(tenant, step, now - timedelta(days=days[name]))
                except Exception:  # One failure must not keep everything else past its time.
                    log.exception("Could not expire the %s of %s", name, tenant.slug)


def _expire(tenant: Tenant, step: Expiry, before: datetime) -> None:
    followers = [h for h in registry.holdings if h.tie is not Tie.OWN and not h.short_lived]
    for _ in range(MOST_BATCHES):
        with transaction.atomic():
            due = step.due(before).order_by().select_for_update(skip_locked=True, of=["self"])
            if not (batch := set(due.values_list("pk", flat=True)[:BATCH])):
                return
            dossier = Dossier(tenant, picked={due.model: batch})
            if step.instead:
                step.instead(dossier.rows(due.model))
            else:
                remove(gather(dossier, followers))


def _lasts(days: int | None) -> str:
    return f"{days:,} day{'s' * (days != 1)}" if days else "no limit"
