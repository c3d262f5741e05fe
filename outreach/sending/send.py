"""The one way a text leaves Ori: claim it, check it, send it, record what happened.

Twilio has no idempotency key, so a text is tried again only when it certainly did not go.
"""

from datetime import datetime, timedelta
from decimal import Decimal

import requests
from celery import shared_task
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from twilio.base.exceptions import TwilioException, TwilioRestException
from urllib3.exceptions import ConnectTimeoutError

from ori.language.gsm7 import segments
from ori.net.twilio import Twilio
from outreach.compliance.on_file import IN_FLIGHT
from outreach.compliance.rules import Verdict, judge
from outreach.models import Line, Message, Thread
from outreach.sending.delivery import record
from outreach.sending.envelope import envelope
from tenants.business.spend import OverBudget, reserve
from tenants.business.twilio_account import twilio_for
from tenants.models import PriceTable, Reservation
from tenants.scope import across_tenants, tenant_scope

Status = Message.Status

NO_ACCOUNT = "Not sent: no Twilio account is set."
IN_STUDIO = "Not sent: this number is played in the studio."
A_TEST = "Not sent: this is a test."
MAY_HAVE_GONE = "It may or may not have gone, so it will not be sent again. Check with them."
MAX_ATTEMPTS = 8
STUCK_AFTER = timedelta(minutes=2)


def enqueue(message: Message, *, delay_s: float = 0) -> None:
    # Robust, because with the broker down the text is still saved, and the sweep will find it.
    transaction.on_commit(
        lambda: send_message.apply_async((message.tenant_id, message.pk), countdown=delay_s),
        robust=True,
    )


@shared_task(name="outreach.sending.send_message")
def send_message(tenant_id: int, message_id: int) -> None:
    with tenant_scope(tenant_id):
        send(message_id, now=timezone.now())


def send(message_id: int, *, now: datetime) -> None:
    if (message := _cleared(message_id, now)) is None:
        return
    twilio = twilio_for(message.tenant)
    if message.is_test:
        record(message, Status.UNSENT, reason=A_TEST)
    elif twilio is None:
        record(message, Status.UNSENT, reason=NO_ACCOUNT)
    elif message.thread and message.thread.in_studio:
        record(message, Status.UNSENT, reason=IN_STUDIO)
    else:
        try:
            reservation = reserve(
                message.tenant,
                PriceTable.of(message.tenant).text_segment * segments(message.body),
                purpose="text",
                essential=_is_essential(message),
                now=now,
            )
        except OverBudget as error:
            record(message, Status.BLOCKED, reason=str(error))
        else:
            _hand_over(message, twilio, reservation, now)


@transaction.atomic
def _cleared(message_id: int, now: datetime) -> Message | None:
    """Claim the text and judge it, under the lock that a takeover or an opt-out must also take."""
    this = Message.objects.filter(pk=message_id)
    threads = Thread.objects.filter(pk__in=this.values("thread"))
    thread = threads.select_for_update(no_key=True).first()
    due = this.filter(status=Status.QUEUED, due_at__lte=now)
    if not due.update(status=Status.SENDING, claimed_at=now, attempts=F("attempts") + 1):
        return None
    message = this.select_related("tenant").get()
    message.thread = thread
    if verdict := judge(message, now):
        _stop(message, verdict, now)
        return None
    return message


def _stop(message: Message, verdict: Verdict, now: datetime) -> None:
    Message.objects.filter(pk=message.pk).update(
        status=verdict.status,
        reason=verdict.reason,
        due_at=verdict.until or message.due_at,
        attempts=F("attempts") - 1,
        reviewed_at=now if verdict.routine else None,
    )
    if verdict.status == Status.HELD:  # This lists the number for approval.
        Line.objects.get_or_create(tenant=message.tenant, number=message.to)
    if verdict.until and verdict.until - now < IN_FLIGHT:  # A longer wait is the sweep's.
        enqueue(message, delay_s=(verdict.until - now).total_seconds())


def _is_essential(message: Message) -> bool:
    """A spent budget sends callers to voicemail, which is just when the owner must hear."""
    return (
        message.kind in (Message.Kind.EMERGENCY, Message.Kind.FAREWELL)
        or message.recipient == Message.Recipient.DISPATCH
    )


def _hand_over(message: Message, twilio: Twilio, reservation: Reservation, now: datetime) -> None:
    try:
        sent = twilio.client.messages.create(**envelope(message, now))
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
        price = PriceTable.of(message.tenant).text_segment
        reservation.settle(price * max(int(sent.num_segments or 1), 1))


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
