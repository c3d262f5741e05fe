from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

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
