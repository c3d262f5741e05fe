"""The event outbox: how this app tells higher ones what happened, without importing them."""

import logging
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from celery import shared_task
from django.db import transaction
from django.utils import timezone

from tenants.models import Event, Tenant
from tenants.scope import across_tenants, tenant_scope

log = logging.getLogger(__name__)

Handler = Callable[[Event], None]

ANY = "*"

_handlers: defaultdict[str, list[Handler]] = defaultdict(list)


def subscribe(kind: str, handler: Handler) -> None:
    """A handler shares a transaction with the mark of delivery, so it may only write rows."""
    _handlers[kind].append(handler)


def publish(tenant: Tenant, kind: str, **payload: Any) -> Event:
    event = Event.objects.create(tenant=tenant, kind=kind, payload=payload)
    # Robust, because with the broker down the news is still saved, and the sweep will find it.
    transaction.on_commit(lambda: deliver_events.delay(tenant.pk), robust=True)
    return event


@transaction.atomic
def deliver_pending(tenant: Tenant) -> None:
    pending = Event.objects.filter(tenant=tenant, delivered_at=None)
    for event in pending.select_for_update(skip_locked=True):
        try:
            with transaction.atomic():
                for handler in [*_handlers[event.kind], *_handlers[ANY]]:
                    handler(event)
        except Exception as error:  # One bad event must not hold up those behind it.
            log.exception("Could not deliver event %s", event.pk)
            event.last_error = repr(error)
        else:
            event.delivered_at, event.last_error = timezone.now(), ""
        event.save(update_fields=["delivered_at", "last_error"])


@shared_task(name="tenants.events.deliver_events")
def deliver_events(tenant_id: int) -> None:
    with tenant_scope(tenant_id):
        deliver_pending(Tenant.objects.get(pk=tenant_id))


def sweep() -> None:
    """Deliver events whose task was lost or whose handler failed."""
    with across_tenants():
        waiting = set(Event.objects.filter(delivered_at=None).values_list("tenant_id", flat=True))
    for tenant_id in waiting:
        deliver_events(tenant_id)
