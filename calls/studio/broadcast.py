"""Tells whoever is watching a call to look again. What they see is read from the database."""

import logging
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from redis import RedisError

from calls.models import Call

log = logging.getLogger(__name__)


def group_name(call_id: UUID) -> str:
    return f"call.{call_id}"


def announce(sender: Any, *, call: Call, **kwargs: Any) -> None:
    try:
        async_to_sync(get_channel_layer().group_send)(group_name(call.pk), {"type": "call.changed"})
    except (RedisError, OSError):
        log.warning("Could not announce a change to call %s.", call.pk, exc_info=True)
