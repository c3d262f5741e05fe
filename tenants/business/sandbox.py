"""A throwaway twin of a business, for simulated calls."""

import uuid
from collections.abc import Sequence
from datetime import datetime

from django.db import connection
from django.db.transaction import TransactionManagementError

from tenants.business.setup import apply_trade
from tenants.business.trades import TRADES
from tenants.models import (
    BlockedTime,
    ChatModel,
    Holiday,
    Number,
    OnCall,
    OpeningHours,
    Service,
    Technician,
    Tenant,
    Transfer,
)
from tenants.models.business import new_feed_token
from tenants.scope import across_tenants


def sandbox_copy(
    tenant: Tenant, *, busy: Sequence[tuple[datetime, datetime]] = (), trade: str = ""
) -> Tenant:
    """The same settings with an empty diary. Enter the copy's scope to use it, then roll back.

    It shares the original's number, so the database would refuse to commit it; and since texts
    and events leave only on commit, nothing it does reaches the outside. With a `trade`, it has
    that trade's usual hours and services instead of the original's.
    """
    if not connection.in_atomic_block:
        raise TransactionManagementError("Make a sandbox inside a transaction, and roll it back.")
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS one_business_per_number DEFERRED")
    with across_tenants():
        twin = Tenant.objects.get(pk=tenant.pk)
        twin.pk, twin._state.adding = None, True
        twin.slug, twin.feed_token = f"sandbox-{uuid.uuid4().hex}", new_feed_token()
        twin.copy_of_id = tenant.pk
        twin.save()
        # Technicians who differ are part of the rules. Of those who do not, one is enough.
        crew = Technician.objects.filter(tenant=tenant, takes_bookings=True)
        differ = not trade and any(each.skills or each.hours or each.days_off for each in crew)
        rules = (Number, OpeningHours, Holiday, Service, OnCall, Transfer, ChatModel)
        for model in (*rules, *([Technician] if differ else [])):
            for row in model.objects.filter(tenant=tenant):
                row.pk, row._state.adding, row.tenant = None, True, twin
                row.save()
        if trade:
            twin.name, twin.greeting = f"Demo {TRADES[trade].name}", ""
            apply_trade(twin, TRADES[trade])
        if not differ:
            Technician.objects.create(tenant=twin, name="Simulated technician")
        BlockedTime.objects.bulk_create(
            BlockedTime(tenant=twin, starts_at=start, ends_at=end) for start, end in busy
        )
    return twin
