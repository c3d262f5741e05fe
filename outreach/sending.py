"""The one way a text leaves Ori: claim it, check it, send it, record what happened.

Twilio has no idempotency key, so a text is tried again only when it certainly did not go.
"""

import math
from datetime import datetime, timedelta
from decimal import Decimal
from urllib.parse import urlsplit

import requests
from celery import shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from twilio.base.exceptions import TwilioException, TwilioRestException
from urllib3.exceptions import ConnectTimeoutError

from ori.twilio import Twilio
from outreach.delivery import record
from outreach.models import Message, Suppression
from outreach.quiet_hours import is_night
from tenants.models import Appointment, Reservation, Tenant
from tenants.scope import across_tenants, tenant_scope
from tenants.spend import OverBudget, reserve
from tenants.twilio_account import twilio_for

Status = Message.Status

NO_ACCOUNT = "Not sent: no Twilio account is set."
MAY_HAVE_GONE = "It may or may not have gone, so it will not be sent again. Check with them."
SEGMENT_COST = Decimal("0.015")  # An estimate: Twilio's list price and a typical carrier fee.
MAX_ATTEMPTS = 8
STALE_AFTER = timedelta(hours=12)
STUCK_AFTER = timedelta(minutes=2)


def is_suppressed(tenant: Tenant, number: str) -> bool:
    return Suppression.objects.filter(tenant=tenant, number=number).exists()


def enqueue(message: Message, *, delay_s: float = 0) -> None:
    # Robust, because with the broker down the text is still saved, and the sweep will find it.
    transaction.on_commit(
        lambda: send_message.apply_async((message.tenant_id, message.pk), countdown=delay_s),
        robust=True,
    )


@shared_task
def send_message(tenant_id: int, message_id: int) -> None:
    with tenant_scope(tenant_id):
        send(message_id, now=timezone.now())


def send(message_id: int, *, now: datetime) -> None:
    due = Message.objects.filter(pk=message_id, status=Status.QUEUED, due_at__lte=now)
    if not due.update(status=Status.SENDING, claimed_at=now, attempts=F("attempts") + 1):
        return
    message = Message.objects.select_related("tenant").get(pk=message_id)
    twilio = twilio_for(message.tenant)
    if twilio is None:
        record(message, Status.UNSENT, reason=NO_ACCOUNT)
    elif objection := _objection(message, now):
        record(message, Status.BLOCKED, reason=objection)
    else:
        try:
            reservation = reserve(
                message.tenant,
                SEGMENT_COST
                * math.ceil(len(message.body) / (153 if message.body.isascii() else 67)),
                purpose="text",
                essential=_is_essential(message),
                now=now,
            )
        except OverBudget as error:
            record(message, Status.BLOCKED, reason=str(error))
        else:
            _hand_over(message, twilio, reservation, now)


def _is_essential(message: Message) -> bool:
    """A spent budget sends callers to voicemail, which is just when the owner must hear."""
    return message.kind == Message.Kind.EMERGENCY or message.recipient == Message.Recipient.DISPATCH


def _estimated_cost(body: str) -> Decimal:
    return SEGMENT_COST * math.ceil(len(body) / (153 if body.isascii() else 67))


def _objection(message: Message, now: datetime) -> str:
    """Why this text must not go, judged at the moment of sending."""
    tenant = message.tenant
    if is_suppressed(tenant, message.to):
        return "This number has opted out of texts."
    if not tenant.line:
        return "The business has no phone number to send from."
    if now - message.created_at > STALE_AFTER:
        return "It waited too long to be sent."
    if message.kind == Message.Kind.REMINDER:
        appointment = message.appointment
        if (
            appointment is None
            or appointment.status != Appointment.Status.BOOKED
            or appointment.reminded_at is None
            or appointment.starts_at <= now
        ):
            return "The appointment has changed or passed."
        if is_night(now, tenant.zone):
            return "Reminders are not sent at night."
    return ""


def _hand_over(message: Message, twilio: Twilio, reservation: Reservation, now: datetime) -> None:
    try:
        sent = twilio.client.messages.create(
            to=message.to, from_=message.tenant.line, body=message.body, **_callback(message)
        )
    except (TwilioException, requests.RequestException, ValueError) as error:
        if _never_left(error):
            reservation.settle(Decimal(0))
            _try_later(message, now)
        elif isinstance(error, TwilioRestException) and error.status < 500:
            reservation.settle(Decimal(0))
            record(message, Status.FAILED, error_code=error.code, reason=str(error.msg))
        else:
            record(message, Status.UNCERTAIN, reason=f"Twilio did not confirm it. {MAY_HAVE_GONE}")
    else:
        record(message, Status.SENT, carrier_sid=sent.sid)
        reservation.settle(SEGMENT_COST * max(int(sent.num_segments or 1), 1))


def _callback(message: Message) -> dict[str, str]:
    if urlsplit(settings.ORI_PUBLIC_URL).hostname == "localhost":
        return {}  # Twilio could never reach it.
    path = reverse("message-status", args=[message.reference])
    return {"status_callback": f"{settings.ORI_PUBLIC_URL}{path}#rc=2&rp=ct,rt,5xx"}


def _never_left(error: Exception) -> bool:
    """Twilio asked us to slow down, or no connection was ever made."""
    if isinstance(error, TwilioRestException):
        return bool(error.status == 429)
    # A refused connection and a failed look-up are both kinds of ConnectTimeoutError.
    return any(isinstance(getattr(arg, "reason", None), ConnectTimeoutError) for arg in error.args)


def _try_later(message: Message, now: datetime) -> None:
    if message.attempts >= MAX_ATTEMPTS:
        record(message, Status.FAILED, reason="Twilio stayed busy or out of reach.")
        return
    delay_s = 2**message.attempts
    Message.objects.filter(pk=message.pk, status=Status.SENDING).update(
        status=Status.QUEUED,
        due_at=now + timedelta(seconds=delay_s),
        reason="Twilio is busy or out of reach. Trying again.",
    )
    enqueue(message, delay_s=delay_s)


def sweep(now: datetime | None = None) -> None:
    """Requeue texts whose task was lost, and flag those whose worker died mid-send."""
    now = now or timezone.now()
    with across_tenants():
        Message.objects.filter(status=Status.SENDING, claimed_at__lt=now - STUCK_AFTER).update(
            status=Status.UNCERTAIN, reason=f"Ori was interrupted while sending. {MAY_HAVE_GONE}"
        )
        for message in Message.objects.filter(status=Status.QUEUED, due_at__lte=now):
            enqueue(message)
