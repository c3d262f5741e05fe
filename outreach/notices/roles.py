"""Texts about a call or a booking. Callers name a role, and the server finds the numbers."""

from enum import Flag, auto

from django.db import transaction
from django.utils import timezone

from ori.language.phones import can_receive_texts
from outreach.compliance.consent import has_opted_out
from outreach.compliance.rules import in_whatsapp_window, is_landline
from outreach.compliance.wording import as_sent
from outreach.models import Channel, Message, Thread
from outreach.sending.send import A_TEST, NO_ACCOUNT, enqueue
from tenants.business.twilio_account import twilio_for
from tenants.models import Appointment, Tenant


class Role(Flag):
    CALLER = auto()
    DISPATCH = auto()
    OWNER = auto()
    BOTH = CALLER | DISPATCH


def can_text(tenant: Tenant, caller_number: str) -> bool:
    """False for a number that is withheld, opted out or known to be a landline."""
    return not (is_landline(tenant, caller_number) or has_opted_out(tenant, caller_number))


@transaction.atomic
def notify(
    tenant: Tenant,
    role: Role,
    *,
    key: str,
    body: str,
    caller_number: str = "",
    emergency: bool = False,
    kind: Message.Kind = Message.Kind.NOTICE,
    appointment: Appointment | None = None,
    is_test: bool = False,
) -> list[Message]:
    """Save one text for each recipient, once for this key, to be sent on commit."""
    recipients = []
    if Role.CALLER in role and can_receive_texts(caller_number):
        recipients.append((Message.Recipient.CALLER, caller_number))
    if Role.DISPATCH in role:
        recipients += [(Message.Recipient.DISPATCH, to) for to in dict.fromkeys(tenant.dispatch)]
    if Role.OWNER in role:
        recipients.append((Message.Recipient.DISPATCH, tenant.owner_number))

    content: dict[str, object] = {
        "body": as_sent(tenant, kind, body),
        "kind": Message.Kind.EMERGENCY if emergency else kind,
        "appointment": appointment,
    }
    if is_test:
        content |= {"status": Message.Status.UNSENT, "reason": A_TEST, "is_test": True}
    elif twilio_for(tenant) is None:
        # Settled now, so that adding an account later cannot send a backlog.
        content |= {"status": Message.Status.UNSENT, "reason": NO_ACCOUNT}

    messages = []
    for recipient, to in recipients:
        route = _route(tenant, to, is_test) if recipient == Message.Recipient.CALLER else {}
        message, created = Message.objects.get_or_create(
            tenant=tenant, key=key, recipient=recipient, to=to, defaults=content | route
        )
        if created and message.status == Message.Status.QUEUED:
            enqueue(message)
        messages.append(message)
    return messages


def notify_dispatch(thread: Thread, *, key: str, body: str, emergency: bool = False) -> None:
    """About something said on this thread. `key` need only be unique within it."""
    key, is_test = f"thread:{thread.pk}:{key}", thread.is_test
    notify(thread.tenant, Role.DISPATCH, key=key, body=body, emergency=emergency, is_test=is_test)


def _route(tenant: Tenant, number: str, is_test: bool) -> dict[str, object]:
    """Onto their thread if they have one, and by WhatsApp if that is where they are writing."""
    thread = Thread.objects.filter(tenant=tenant, address=number, is_test=is_test).first()
    if thread and in_whatsapp_window(thread, timezone.now()):
        return {"thread": thread, "channel": thread.channel}
    return {"thread": thread, "channel": Channel.SMS}
