"""Posting a webhook until it is taken. Rows say what is due, so a lost task loses nothing."""

import base64
import hmac
import json
from datetime import datetime, timedelta
from typing import Any

import requests
from celery import shared_task
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from ori.net import outbound
from ori.net.deadlines import session_lasting
from tenants.models.webhooks import Webhook, WebhookDelivery
from tenants.scope import across_tenants, tenant_scope


def signed_headers(secret: str, message_id: str, body: bytes, now: datetime) -> dict[str, str]:
    timestamp = str(int(now.timestamp()))
    key = base64.b64decode(secret.removeprefix("whsec_"))
    signature = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }


Status = WebhookDelivery.Status

TEST = "test"
TIMEOUT_S = 10
LEASE = timedelta(minutes=2)
WAITS = [timedelta(minutes=each) for each in (1, 5, 30, 120, 300, 600, 600)]
KEPT_FOR = timedelta(days=30)


def queue(webhook: Webhook, topic: str, data: dict[str, Any], now: datetime) -> WebhookDelivery:
    delivery = _saved(webhook, topic, data, now, due_at=now)
    _enqueue(webhook.tenant_id, webhook.pk)
    return delivery


def send_test(webhook: Webhook, now: datetime) -> WebhookDelivery:
    """At once and only once, since someone is waiting for the answer."""
    delivery = _saved(webhook, TEST, {}, now, due_at=None)
    _attempt(delivery, now)
    return delivery


def send_again(delivery: WebhookDelivery, now: datetime) -> None:
    """At once, under the same id. A failure brings no new round of retries."""
    _attempt(delivery, now)


def queue_again(deliveries: QuerySet[WebhookDelivery], now: datetime) -> int:
    webhooks = list(deliveries.order_by().values_list("tenant", "webhook").distinct())
    count = deliveries.update(status=Status.WAITING, due_at=now)
    for tenant_id, webhook_id in webhooks:
        _enqueue(tenant_id, webhook_id)
    return count


@shared_task(name="tenants.webhooks.delivery.deliver_webhook")
def deliver_webhook(tenant_id: int, webhook_id: int) -> None:
    with tenant_scope(tenant_id):
        send_next(webhook_id, timezone.now())


def send_next(webhook_id: int, now: datetime) -> None:
    """Post one delivery, and go to the back of the queue if more are due."""
    webhook = Webhook.objects.filter(pk=webhook_id)
    idle = webhook.filter(Q(busy_until=None) | Q(busy_until__lte=now))
    if not idle.update(busy_until=now + LEASE):
        return
    try:
        if delivery := _due(now).filter(webhook=webhook_id).order_by("due_at", "id").first():
            _attempt(delivery, now)
    finally:
        webhook.filter(busy_until=now + LEASE).update(busy_until=None)
    if waiting := _due(max(now, timezone.now())).filter(webhook=webhook_id).first():
        _enqueue(waiting.tenant_id, webhook_id)


def sweep(now: datetime | None = None) -> None:
    with across_tenants():
        due = _due(now or timezone.now()).order_by().values_list("tenant", "webhook").distinct()
        for tenant_id, webhook_id in due:
            _enqueue(tenant_id, webhook_id)


def forget_old(now: datetime | None = None) -> None:
    with across_tenants():
        WebhookDelivery.objects.filter(created_at__lt=(now or timezone.now()) - KEPT_FOR).delete()


def _saved(
    webhook: Webhook, topic: str, data: dict[str, Any], now: datetime, *, due_at: datetime | None
) -> WebhookDelivery:
    tenant = webhook.tenant
    delivery = WebhookDelivery(
        tenant=tenant, webhook=webhook, topic=topic, created_at=now, due_at=due_at
    )
    delivery.body = json.dumps(
        {
            "id": str(delivery.reference),
            "type": topic,
            "timestamp": now.astimezone(tenant.zone).isoformat(),
            "business": tenant.slug,
            "data": data,
        }
    )
    delivery.save()
    return delivery


def _due(now: datetime) -> QuerySet[WebhookDelivery]:
    return WebhookDelivery.objects.filter(
        status=Status.WAITING, due_at__lte=now, webhook__is_active=True
    )


def _enqueue(tenant_id: int, webhook_id: int) -> None:
    transaction.on_commit(lambda: deliver_webhook.delay(tenant_id, webhook_id), robust=True)


def _attempt(delivery: WebhookDelivery, now: datetime) -> None:
    taken, outcome = _post(delivery, now)
    due_at = None
    if not taken and delivery.due_at and delivery.attempts < len(WAITS):
        due_at = now + WAITS[delivery.attempts]
    changes = {
        "status": Status.DELIVERED if taken else Status.WAITING if due_at else Status.FAILED,
        "attempts": delivery.attempts + 1,
        "outcome": outcome[:300],
        "tried_at": now,
        "due_at": due_at,
    }
    # An update, since the webhook may have been deleted meanwhile.
    WebhookDelivery.objects.filter(pk=delivery.pk).update(**changes)
    vars(delivery).update(changes)


def _post(delivery: WebhookDelivery, now: datetime) -> tuple[bool, str]:
    """Whether it was taken, and what to tell a person. The answer's body is never read."""
    webhook, body = delivery.webhook, delivery.body.encode()
    if not webhook.secret:
        return False, "The signing secret can no longer be read. Replace it."
    headers = {"Content-Type": "application/json", "User-Agent": "Ori"}
    headers |= signed_headers(webhook.secret, str(delivery.reference), body, now)
    try:
        with session_lasting(TIMEOUT_S) as session:
            request = requests.Request("POST", webhook.url, headers, data=body)
            prepared = session.prepare_request(request)
            # Past the session, which reads a redirect's body even when it does not follow it.
            adapter = session.get_adapter(webhook.url)
            with adapter.send(prepared, stream=True, timeout=TIMEOUT_S) as response:
                status = response.status_code
    except outbound.ForbiddenAddress as error:
        return False, str(error)
    except requests.Timeout:
        return False, f"No answer in {TIMEOUT_S} seconds."
    except requests.exceptions.SSLError:
        return False, "Its TLS certificate could not be verified."
    except (requests.RequestException, ValueError):
        return False, "It could not be reached."
    if 300 <= status < 400:
        return False, f"HTTP {status}. Ori follows no redirect: give it the final address."
    return 200 <= status < 300, f"HTTP {status}"
