"""How often a widget may be used: by one visitor, from one network, and in all."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.core.cache import cache
from django.utils import timezone

from calls.widget.passes import Guest
from ori.net.throttle import count, network_of

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
# A browser can always come back as a new visitor, but a household or an office is several.
VISITORS_AN_ADDRESS = 3
REQUESTS_A_MINUTE = 240
LONGEST_ANSWER_S = 180

TOO_FAST = "That's a lot in a short time. Please try again later."
FULL_FOR_TODAY = "This assistant has reached its limit for today."


class Capped(Exception):
    """Says which limit was reached, in words for the visitor."""


def count_request(address: str) -> None:
    _count(f"requests:{network_of(address)}", REQUESTS_A_MINUTE, MINUTE, TOO_FAST)


def count_message(guest: Guest) -> None:
    _count_use(guest, "messages", guest.widget.visitor_messages, guest.widget.daily_messages)


def count_call(guest: Guest) -> None:
    _count_use(guest, "calls", guest.widget.visitor_calls, guest.widget.daily_calls)


@contextmanager
def one_message_at_a_time(guest: Guest) -> Iterator[None]:
    key = f"embed:answering:{guest.permit.visit}"
    if not cache.add(key, True, LONGEST_ANSWER_S):
        raise Capped("Please wait for the answer to your last message.")
    try:
        yield
    finally:
        cache.delete(key)


def _count_use(guest: Guest, what: str, hourly: int, daily: int) -> None:
    """The narrowest first, so that a visitor who is being refused uses up nobody else's share."""
    name = f"{guest.widget.pk}:{what}"
    today = timezone.localdate(timezone=guest.widget.tenant.zone)
    _count(f"{name}:{guest.permit.visitor}", hourly, HOUR, TOO_FAST)
    _count(f"{name}:{network_of(guest.address)}", hourly * VISITORS_AN_ADDRESS, HOUR, TOO_FAST)
    _count(f"{name}:{today}", daily, 2 * DAY, FULL_FOR_TODAY)


def _count(name: str, most: int, period: timedelta, refusal: str) -> None:
    if count(cache, f"embed:{name}", period) > most:
        raise Capped(refusal)
