"""Replacing the list. Readers see the old one or the new one, and never part of either."""

from collections.abc import Mapping
from datetime import datetime

from django.db import connection, transaction

from tenants.models import AddressLoad, Street, Tenant

LOCK = 0x4F726941


@transaction.atomic
def replace_streets(
    tenant: Tenant, streets: Mapping[tuple[str, str], list[str]], now: datetime
) -> None:
    """With none, it clears the list."""
    take_turn(tenant)
    Street.objects.filter(tenant=tenant).delete()
    Street.objects.bulk_create(
        (
            Street(tenant=tenant, name=name, town=town, numbers=numbers)
            for (name, town), numbers in streets.items()
        ),
        batch_size=1000,
    )
    AddressLoad.objects.filter(tenant=tenant).delete()
    # Last, as this locks the row that bookings wait on.
    Tenant.objects.filter(pk=tenant.pk).update(addresses_loaded_at=now)
    tenant.addresses_loaded_at = now


def take_turn(tenant: Tenant) -> None:
    """Until the transaction ends, nobody else changes this business's list or its upload."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [LOCK, tenant.pk])
