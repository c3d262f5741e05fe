"""Tells whoever is watching a call to look again. What they see is read from the database."""

import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from redis import RedisError

from calls.models import Call

log = logging.getLogger(__name__)

_ANNOUNCER = ThreadPoolExecutor(1, "announcer")


def group_name(call_id: UUID) -> str:
    return f"call.{call_id}"


def announce(sender: Any, *, call: Call, **kwargs: Any) -> None:
    """A caller is waiting for the reply, so the watchers are told on another thread."""
    _ANNOUNCER.submit(_send, call.pk)


def _send(call_id: UUID) -> None:
    try:
        async_to_sync(get_channel_layer().group_send)(group_name(call_id), {"type": "call.changed"})
    except (RedisError, OSError):
        log.warning("Could not announce a change to call %s.", call_id, exc_info=True)
