"""Counting what strangers do, by where they do it from."""

from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network

from django.core.cache import BaseCache
from django.utils.crypto import salted_hmac


def count(cache: BaseCache, key: str, period: timedelta) -> int:
    """Add one, and say how many that makes in a period that began with the first."""
    cache.add(key, 0, period.total_seconds())
    try:
        total = cache.incr(key)
    except ValueError:  # The period ended between those two steps.
        return 1
    if total == 1:
        # Had it ended in the middle of the second step, the new count would have no end.
        cache.touch(key, period.total_seconds())
    return total


def network_of(address: str) -> str:
    """A pseudonym for an address. One IPv6 subscriber has a whole /64 to choose from."""
    if ":" in address and isinstance(parsed := ip_address(address), IPv6Address):
        address = str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return salted_hmac("ori.throttle.address", address).hexdigest()[:20]
