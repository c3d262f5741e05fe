"""What a business's callers are likely to say, for the recogniser to lean towards."""

import re
from collections import Counter
from datetime import datetime
from functools import lru_cache

from django.db.models import F, Func, TextField, Value

from calls.speech.transcript import Hints
from ori.booking.streets import Street, StreetList
from tenants import models
from tenants.customers.contacts import find_contact
from tenants.models import Appointment, Tenant
from tenants.scope import tenant_scope

FIRST_TOWNS = 8
LATEST_VISITS = 300
MOST_STREETS = 500

_STREET = re.compile(r"\d+\w? ([^,]{3,60})")


def hints_for(tenant: Tenant, caller_number: str) -> Hints:
    towns = tenant.towns
    keywords = [each.keywords for each in tenant.service_set.all()]
    # The first of every service, then the second, so that no service is crowded out.
    in_turn = sorted((rank, word) for words in keywords for rank, word in enumerate(words))
    contact = find_contact(tenant, caller_number) if caller_number else None
    on_file = _STREET.findall(contact.address)[:1] if contact else []
    return Hints(
        vocabulary={
            "address": [*on_file, *towns[:FIRST_TOWNS]],
            "job": [word for _, word in in_turn],
        },
        region=tenant.region,
        towns=towns,
        all_streets=address_list(tenant),
        some_streets=StreetList(map(Street, [*on_file, *known_streets(tenant)])),
    )


def address_list(tenant: Tenant) -> StreetList:
    return _address_list(tenant.copy_of_id or tenant.pk, tenant.addresses_loaded_at)


@lru_cache(maxsize=16)
def _address_list(tenant_id: int, loaded_at: datetime | None) -> StreetList:
    if loaded_at is None:
        return StreetList()
    numbers = Func(F("numbers"), Value(","), function="array_to_string", output_field=TextField())
    with tenant_scope(tenant_id):
        rows = models.Street.objects.values_list("name", "town", numbers)
        return StreetList(Street(*row) for row in rows)


def known_streets(tenant: Tenant) -> list[str]:
    """Those that the business lists, after any that it keeps being called to."""
    latest = Appointment.objects.filter(tenant=tenant).order_by("-id")[:LATEST_VISITS]
    addresses = set(latest.values_list("address", flat=True))
    visited = Counter(found[1] for each in sorted(addresses) if (found := _STREET.match(each)))
    # One booking may hold a mishearing, which should not be learned.
    often = [street for street, doors in visited.most_common() if doors > 1]
    return list(dict.fromkeys([*often, *tenant.streets]))[:MOST_STREETS]
