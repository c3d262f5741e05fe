"""How many passwords may be tried, without letting a stranger lock the account's owner out."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.core.cache import BaseCache, cache
from django.core.cache.backends.locmem import LocMemCache
from django.core.exceptions import ValidationError
from django.utils.crypto import salted_hmac
from redis import RedisError

from ori.net.throttle import count, network_of

MINUTES = 15
PERIOD = timedelta(minutes=MINUTES)
FAMILIAR_FOR = timedelta(days=90)
AT_AN_ACCOUNT_FROM_A_NETWORK = 5
FROM_A_NETWORK = 30
AT_AN_ACCOUNT = 30
TOO_MANY = f"Too many attempts to sign in. Try again in {MINUTES} minutes."

_while_redis_is_down = LocMemCache("sign-in", {"OPTIONS": {"MAX_ENTRIES": 10_000}})


class SignInForm(AuthenticationForm):
    """For every page that takes a password."""

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request
        with attempt(self.cleaned_data["username"], self.request.META["REMOTE_ADDR"]):
            return super().clean()


@contextmanager
def attempt(username: str, address: str) -> Iterator[None]:
    """Around the check of a password, which raises if it is wrong. Raises ValidationError.

    It is counted first, so that guesses sent together cannot all pass, and taken back if right.
    """
    account = salted_hmac("tenants.sign_in", username.casefold()).hexdigest()[:20]
    network = network_of(address)
    counters: BaseCache = cache
    try:
        counted = _count(counters, account, network)
    except RedisError:
        counters = _while_redis_is_down
        counted = _count(counters, account, network)
    yield
    with suppress(RedisError, ValueError):
        counters.set(f"sign-in:familiar:{account}:{network}", True, FAMILIAR_FOR.total_seconds())
        own, *shared = counted
        counters.delete(own)
        for key in shared:
            if counters.decr(key) <= 0:
                counters.delete(key)


def _count(counters: BaseCache, account: str, network: str) -> list[str]:
    """The narrowest first, so that one network's refused guesses use up nobody else's share."""
    limits = {f"sign-in:{account}:{network}": AT_AN_ACCOUNT_FROM_A_NETWORK}
    # What others do never bars a person from where they have signed in before.
    if not counters.get(f"sign-in:familiar:{account}:{network}"):
        limits[f"sign-in:network:{network}"] = FROM_A_NETWORK
        limits[f"sign-in:account:{account}"] = AT_AN_ACCOUNT
    for key, most in limits.items():
        if count(counters, key, PERIOD) > most:
            raise ValidationError(TOO_MANY, code="too_many_attempts")
    return list(limits)
