import hashlib
import secrets

from django.http import HttpRequest
from ninja.security import HttpBearer

from tenants.models import ApiKey, Tenant
from tenants.scope import across_tenants


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def mint(key: ApiKey) -> str:
    """Give an unsaved key its secret, and return that secret."""
    secret = f"ori_{secrets.token_urlsafe(32)}"
    key.prefix, key.digest = secret[:10], _digest(secret)
    return secret


def issue_key(tenant: Tenant, name: str) -> tuple[ApiKey, str]:
    key = ApiKey(tenant=tenant, name=name)
    secret = mint(key)
    key.save()
    return key, secret


class KeyAuth(HttpBearer):
    """Sets `request.auth` to the ApiKey. The view enters its tenant's scope."""

    def authenticate(self, request: HttpRequest, token: str) -> ApiKey | None:
        with across_tenants():
            live = ApiKey.objects.filter(revoked_at=None).select_related("tenant")
            return live.filter(digest=_digest(token)).first()
