"""Texts about a call or a booking. Callers name a role, and the server finds the numbers."""

from enum import Flag, auto

from django.db import transaction
from django.utils.text import Truncator

from ori.language.phones import can_receive_texts
from outreach.models import Message
from outreach.sending import NO_ACCOUNT, enqueue, is_suppressed
from tenants.models import Appointment, Tenant
from tenants.twilio_account import twilio_for

MAX_BODY = 1600
NOT_MOBILE_ERRORS = (21614, 30006)


class Role(Flag):
    CALLER = auto()
    DISPATCH = auto()
    BOTH = CALLER | DISPATCH


def can_text(tenant: Tenant, caller_number: str) -> bool:
    """False for a number that is withheld, opted out or known to be a landline."""
    bounced = Message.objects.filter(
        tenant=tenant, to=caller_number, error_code__in=NOT_MOBILE_ERRORS
    )
    return (
        can_receive_texts(caller_number)
        and not is_suppressed(tenant, caller_number)
        and not bounced.exists()
    )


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
) -> list[Message]:
    """Save one text for each recipient, once for this key, to be sent on commit."""
    recipients = []
    if Role.CALLER in role and can_receive_texts(caller_number):
        recipients.append((Message.Recipient.CALLER, caller_number))
    if Role.DISPATCH in role:
        recipients += [(Message.Recipient.DISPATCH, to) for to in dict.fromkeys(tenant.dispatch)]

    content = {
        "body": Truncator(body).chars(MAX_BODY, truncate="..."),
        "kind": Message.Kind.EMERGENCY if emergency else kind,
        "appointment": appointment,
    }
    if twilio_for(tenant) is None:
        # Settled now, so that adding an account later cannot send a backlog.
        content |= {"status": Message.Status.UNSENT, "reason": NO_ACCOUNT}

    messages = []
    for recipient, to in recipients:
        message, created = Message.objects.get_or_create(
            tenant=tenant, key=key, recipient=recipient, to=to, defaults=content
        )
        if created and message.status == Message.Status.QUEUED:
            enqueue(message)
        messages.append(message)
    return messages
