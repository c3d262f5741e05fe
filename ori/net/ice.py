"""The STUN and TURN servers offered for a browser's audio."""

import hmac
import time
from base64 import b64encode
from typing import Any

from django.conf import settings

# Longer than any call, since a relay is renewed with the same credential.
CREDENTIAL_LIFE_S = 2 * 3600


def ice_servers() -> list[dict[str, Any]]:
    """Any visitor sees these, so TURN's password is one that expires (coturn's use-auth-secret)."""
    if not settings.ORI_TURN_URLS:
        return list(settings.ORI_ICE_SERVERS)
    username = f"{int(time.time()) + CREDENTIAL_LIFE_S}:ori"
    digest = hmac.digest(settings.ORI_TURN_SECRET.encode(), username.encode(), "sha1")
    turn = {
        "urls": settings.ORI_TURN_URLS,
        "username": username,
        "credential": b64encode(digest).decode(),
    }
    return [*settings.ORI_ICE_SERVERS, turn]
