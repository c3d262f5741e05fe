"""Threads, sending and opt-outs. A text is only queued here: the send path decides if it goes."""

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Status
from pydantic import Field, StrictBool

from outreach.api import schemas
from outreach.api.schemas import MessageOut, SuppressionOut, ThreadOut
from outreach.compliance.consent import consent_for, opt_out
from outreach.compliance.wording import MAX_BODY, footer, sendable
from outreach.models import Message, Suppression, Thread
from outreach.sending.queueing import queue_text
from outreach.threads import handover
from outreach.threads.lookup import thread_for
from tenants.api.errors import Refusal, invalid
from tenants.api.inputs import Body, Id, Moment, Phone, RealPhone, Text, narrowed
from tenants.api.outputs import Choice
from tenants.api.routes import Area, KeyedRequest, Routes
from tenants.models import Appointment, Tenant

router = Routes(Area.TEXTS)


class ReplyIn(Body):
    body: Text = Field(min_length=1, max_length=MAX_BODY, examples=["Sam is on the way."])


class TextIn(ReplyIn):
    to: RealPhone
    marketing: StrictBool = Field(
        False,
        description="It then needs consent, waits out quiet hours and counts against their cap.",
    )


class OptOutIn(Body):
    number: Phone
    reason: Text = Field("", max_length=200)


@router.get("/threads", response=list[ThreadOut])
def list_threads(
    request: KeyedRequest, number: Phone | None = None, needs_person: bool | None = None
) -> QuerySet[Thread]:
    """Most recently active first."""
    return schemas.threads(number=number, needs_person=needs_person)


@router.get("/threads/{thread_id}", response=ThreadOut)
def get_thread(request: KeyedRequest, thread_id: Id) -> Thread:
    return get_object_or_404(Thread, pk=thread_id)


@router.get("/threads/{thread_id}/messages", response=list[MessageOut])
def list_thread_messages(request: KeyedRequest, thread_id: Id) -> QuerySet[Message]:
    """Both sides, oldest first."""
    return get_object_or_404(Thread, pk=thread_id).messages.defer("trace")


@router.post("/threads/{thread_id}/messages", response={202: MessageOut})
def reply_on_thread(request: KeyedRequest, thread_id: Id, reply: ReplyIn) -> Status[Message]:
    """Write as a colleague would. Ori then leaves the thread alone for twelve hours."""
    thread = get_object_or_404(Thread, pk=thread_id)
    _require_customer(thread.tenant, thread.address)
    _require_sendable(thread.tenant, Message.Kind.STAFF, reply.body)
    now, key = timezone.now(), request.write_key
    return Status(202, handover.reply_as(None, thread, key=key, body=reply.body, now=now))


@router.post("/threads/{thread_id}/take-over", response=ThreadOut)
def take_over_thread(request: KeyedRequest, thread_id: Id) -> Thread:
    thread = get_object_or_404(Thread, pk=thread_id)
    handover.take_over(thread, timezone.now())
    return thread


@router.post("/threads/{thread_id}/hand-back", response=ThreadOut)
def hand_back_thread(request: KeyedRequest, thread_id: Id) -> Thread:
    """Ori answers their next message."""
    thread = get_object_or_404(Thread, pk=thread_id)
    if thread.paused:
        raise Refusal(409, "They may have opted out. A person must decide that in the console.")
    handover.hand_back(thread)
    return thread


@router.get("/messages", response=list[MessageOut])
def list_sent_messages(
    request: KeyedRequest,
    number: Phone | None = None,
    status: Choice[Message.Status] | None = None,
    since: Moment | None = None,
) -> QuerySet[Message]:
    """The send log, newest first. It has texts that were blocked too, with the reason."""
    return schemas.send_log(number=number, status=status, since=since)


@router.post("/messages", response={202: MessageOut})
def send_message(request: KeyedRequest, text: TextIn) -> Status[Message]:
    """Queue a text, and leave the thread with Ori. Get the message to learn what became of it."""
    tenant = request.auth.tenant
    kind = Message.Kind.CAMPAIGN if text.marketing else Message.Kind.NOTICE
    if not text.marketing:
        _require_customer(tenant, text.to)
    _require_sendable(tenant, kind, text.body)
    with transaction.atomic():
        thread, now = thread_for(tenant, text.to), timezone.now()
        queued = queue_text(thread, kind=kind, key=request.write_key, body=text.body, now=now)
    return Status(202, queued)


@router.get("/messages/{message_id}", response=MessageOut)
def get_message(request: KeyedRequest, message_id: Id) -> Message:
    return get_object_or_404(Message, pk=message_id)


@router.get("/suppressions", response=list[SuppressionOut])
def list_suppressions(request: KeyedRequest, number: Phone | None = None) -> QuerySet[Suppression]:
    """The numbers that have opted out, newest first."""
    return narrowed(Suppression.objects.all(), number=number)


@router.post("/suppressions", response={200: SuppressionOut, 201: SuppressionOut})
def suppress_number(request: KeyedRequest, asked: OptOutIn) -> Status[Suppression]:
    """Stop texts and automated calls to a number, and end its consents. No route undoes this."""
    reason = asked.reason or f"Added by the API key {request.auth.name}."
    is_new = opt_out(request.auth.tenant, asked.number, reason=reason, now=timezone.now())
    return Status(201 if is_new else 200, Suppression.objects.get(number=asked.number))


def _require_customer(tenant: Tenant, address: str) -> None:
    """Texts that are not marketing skip its rules, so they must not be a way to reach strangers."""
    if not (
        schemas.threads(number=address).filter(last_heard_at__isnull=False).exists()
        or schemas.send_log(number=address).filter(recipient=Message.Recipient.CALLER).exists()
        or Appointment.objects.filter(caller_number=address).exists()
        or consent_for(tenant, address, timezone.now())
    ):
        detail = "They have not written, booked or agreed to texts. Record their consent first."
        raise Refusal(409, detail, code="not_a_customer")


def _require_sendable(tenant: Tenant, kind: Message.Kind, body: str) -> None:
    """The queue would cut a long text, or send an empty one."""
    ending, body = footer(tenant, kind), sendable(body).strip()
    if len(body) + len(ending) > MAX_BODY:
        raise invalid({"body": f"With its footer it may have {MAX_BODY - len(ending)} characters."})
    if not body:
        raise invalid({"body": "It has nothing that a text can carry."})
