"""Putting a text on a thread. Whether it may go is decided later, at the moment of sending."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from outreach.compliance.wording import as_sent
from outreach.models import Channel, Message, Thread
from outreach.sending.send import enqueue
from tenants.models import User


@transaction.atomic
def queue_text(
    thread: Thread,
    *,
    kind: Message.Kind,
    key: str,
    body: str,
    now: datetime,
    due_at: datetime | None = None,
    trace: dict[str, Any] | None = None,
    author: User | None = None,
    epoch: int | None = None,
) -> Message:
    """Save a text, once for this key, to be sent on commit. A campaign always goes by SMS."""
    message, created = Message.objects.get_or_create(
        tenant=thread.tenant,
        key=key,
        recipient=Message.Recipient.CUSTOMER,
        to=thread.address,
        defaults={
            "thread": thread,
            "kind": kind,
            "channel": Channel.SMS if kind == Message.Kind.CAMPAIGN else thread.channel,
            "body": as_sent(thread.tenant, kind, body),
            "epoch": thread.epoch if epoch is None else epoch,
            "author": author,
            "trace": trace or {},
            "is_test": thread.is_test,
            "created_at": now,
            "due_at": due_at or now,
        },
    )
    if created:
        Thread.objects.filter(pk=thread.pk).update(active_at=now)
        if message.due_at <= now:  # A later one is left to the sweep: Redis repeats a long wait.
            enqueue(message)
    return message


def withdraw(messages: QuerySet[Message], reason: str) -> int:
    """Bin those that have not left yet."""
    return messages.filter(status__in=[Message.Status.QUEUED, Message.Status.HELD]).update(
        status=Message.Status.BLOCKED, reason=reason, reviewed_at=timezone.now()
    )
