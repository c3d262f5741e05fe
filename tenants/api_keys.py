import hashlib
import secrets
from collections.abc import Iterable

from tenants.models import ApiKey, Tenant
from tenants.models.api_keys import Area, scope_name
from tenants.scope import across_tenants

READ_ALL = tuple(scope_name(area, writes=False) for area in Area)
WRITE_ALL = tuple(scope_name(area, writes=True) for area in Area)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def mint(key: ApiKey) -> str:
    """Give an unsaved key its secret, and return that secret."""
    secret = f"ori_{secrets.token_urlsafe(32)}"
    key.prefix, key.digest = secret[:10], _digest(secret)
    return secret


def issue_key(tenant: Tenant, name: str, scopes: Iterable[str] = WRITE_ALL) -> tuple[ApiKey, str]:
    key = ApiKey(tenant=tenant, name=name, scopes=list(scopes))
    secret = mint(key)
    key.save()
    return key, secret


def key_with(secret: str) -> ApiKey | None:
    """The key that this secret opens, unless it was revoked."""
    with across_tenants():
        live = ApiKey.objects.filter(revoked_at=None).select_related("tenant")
        return live.filter(digest=_digest(secret)).first()
