"""The words that a business's callers are likely to say, for the recogniser to lean towards."""

import re
from collections import Counter

from ori.language.sounds import street_parts
from tenants.models import Appointment, Tenant

FIRST_TOWNS = 6
LATEST_VISITS = 300
MOST_STREETS = 500

_STREET = re.compile(r"\d+\w? ([^,]{3,60})")


def vocabulary_for(tenant: Tenant) -> dict[str, list[str]]:
    """By what is being asked, likeliest first, as the recogniser has room for only the start."""
    towns = tenant.service_area
    streets = [street_parts(street)[0] for street in known_streets(tenant)]
    keywords = [each.keywords for each in tenant.service_set.all()]
    # The first of every service, then the second, so that no service is crowded out.
    in_turn = sorted((rank, word) for words in keywords for rank, word in enumerate(words))
    return {
        "address": list(dict.fromkeys([*towns[:FIRST_TOWNS], *streets, *towns])),
        "job": [word for _, word in in_turn],
    }


def known_streets(tenant: Tenant) -> list[str]:
    """Those that the business lists, after any that it keeps being called to."""
    latest = Appointment.objects.filter(tenant=tenant).order_by("-id")[:LATEST_VISITS]
    addresses = set(latest.values_list("address", flat=True))
    visited = Counter(found[1] for each in sorted(addresses) if (found := _STREET.match(each)))
    # One booking may hold a mishearing, which should not be learned.
    often = [street for street, doors in visited.most_common() if doors > 1]
    return list(dict.fromkeys([*often, *tenant.streets]))[:MOST_STREETS]
