"""Which events become webhooks: the `ANNOUNCEMENTS` in the `hooks/announcements.py` of each app."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.utils import timezone

from ori.config.hooks import hook_modules
from tenants.events import outbox
from tenants.events.webhooks import queue
from tenants.models import Event
from tenants.models.webhooks import Topic, Webhook


@dataclass(frozen=True)
class Announcement:
    on: str
    topic: Topic
    # From the event's payload to the webhook's data, or None if there is nothing real to tell.
    describe: Callable[[dict[str, Any]], dict[str, Any] | None]


def subscribe() -> None:
    outbox.subscribe(outbox.ANY, announce)


def announce(event: Event) -> None:
    listening = Webhook.objects.filter(
        tenant=event.tenant_id, is_active=True, created_at__lte=event.created_at
    )
    if not (webhooks := list(listening.select_related("tenant"))):
        return
    with timezone.override(event.tenant.zone):
        for each in _announcements():
            wanting = [webhook for webhook in webhooks if each.topic in webhook.topics]
            if each.on == event.kind and wanting and (data := each.describe(event.payload)):
                for webhook in wanting:
                    queue(webhook, each.topic, data, event.created_at)


@cache
def _announcements() -> list[Announcement]:
    return [each for module in hook_modules("announcements") for each in module.ANNOUNCEMENTS]
