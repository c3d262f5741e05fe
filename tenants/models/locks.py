from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from tenants.models import Tenant


@contextmanager
def one_at_a_time(tenant: Tenant) -> Iterator[None]:
    """A short transaction in which a business's writers take turns. Never hold it over a network.

    Constraints keep the data right without it, but writers that race for an exclusion
    constraint can deadlock on each other's uncommitted rows.
    """
    with transaction.atomic():
        Tenant.objects.select_for_update(no_key=True).values("pk").get(pk=tenant.pk)
        yield


@contextmanager
def unless_running(name: str) -> Iterator[bool]:
    """Whether no other process is at this work. It needs no transaction, and dies with a crash."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(hashtextextended(%s, 0))", [name])
        [is_ours] = cursor.fetchone()
        try:
            yield is_ours
        finally:
            if is_ours:
                cursor.execute("SELECT pg_advisory_unlock(hashtextextended(%s, 0))", [name])
