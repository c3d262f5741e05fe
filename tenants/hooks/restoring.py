"""An API key that was shut since the backup must not open again."""

from collections.abc import Iterator

from tenants.models import ApiKey
from tenants.restoring import registry
from tenants.restoring.registry import Restored


def _keys() -> Iterator[str]:
    for digest, revoked_at in ApiKey.objects.values_list("digest", "revoked_at"):
        yield f"{'revoked' if revoked_at else 'live'} key {digest}"


def _revoke_again(restored: Restored) -> None:
    """Only a whole ledger can show that a key which it lacks was deleted."""
    for key in ApiKey.objects.filter(revoked_at=None):
        is_gone = restored.is_whole and not restored.standing.has(f"live key {key.digest}")
        if is_gone or restored.standing.has(f"revoked key {key.digest}"):
            key.revoked_at = restored.now
            key.save(update_fields=["revoked_at"])


registry.facts.append(_keys)
registry.catching_up.append(_revoke_again)
