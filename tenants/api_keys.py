import hashlib
import secrets

from tenants.models import ApiKey
from tenants.scope import across_tenants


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
