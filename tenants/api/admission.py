"""Whose request this is, and whether they may make another yet. MCP over HTTP asks too."""

import hashlib
import logging
import secrets
from datetime import datetime, timedelta

from django.core.cache import cache
from redis import RedisError

from ori.net.throttle import count
from tenants.api.errors import Refusal
from tenants.models import ApiKey
from tenants.scope import across_tenants, tenant_scope


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def mint(key: ApiKey) -> str:
    """Give an unsaved key its secret, and return that secret."""
    secret = f"ori_{secrets.token_urlsafe(32)}"
    key.prefix, key.digest = secret[:10], _digest(secret)
    return secret


def key_with(secret: str) -> ApiKey | None:
    """The key that this secret opens, unless it was revoked."""
    with across_tenants():
        live = ApiKey.objects.filter(revoked_at=None).select_related("tenant")
        return live.filter(digest=_digest(secret)).first()


log = logging.getLogger(__name__)


def identify(authorization: str) -> ApiKey:
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() == "bearer" and (key := key_with(secret.strip())):
        return key
    raise Refusal(
        401,
        "Send a key that has not been revoked, as “Authorization: Bearer KEY”.",
        headers={"WWW-Authenticate": "Bearer"},
    )


def count_request(key: ApiKey, now: datetime) -> dict[str, str]:
    """Take one from the key's allowance for this minute, and return headers on what is left."""
    counter = f"api-requests:{key.pk}:{now:%H%M}"
    try:
        used = count(cache, counter, timedelta(minutes=2))
    except RedisError:
        log.warning("Redis is out of reach, so API requests are not being counted.")
        return {}
    if used == 1:
        with tenant_scope(key.tenant_id):
            ApiKey.objects.filter(pk=key.pk).update(used_at=now)
    wait = str(60 - now.second)
    headers = {
        "RateLimit-Limit": str(key.per_minute),
        "RateLimit-Remaining": str(max(key.per_minute - used, 0)),
        "RateLimit-Reset": wait,
    }
    if used > key.per_minute:
        detail = f"This key may make {key.per_minute} requests a minute."
        raise Refusal(429, detail, headers=headers | {"Retry-After": wait})
    return headers
