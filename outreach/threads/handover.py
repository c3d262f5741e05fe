"""Whose thread it is: Ori's or a person's. Each verb decides under the thread's lock."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils import dateformat

from outreach.models import Message, Thread
from outreach.sending.emails import email_team
from outreach.sending.queueing import queue_text, withdraw
from outreach.threads.leads import note_lead
from outreach.threads.lookup import locked
from tenants.events.outbox import publish
from tenants.models import User

HANDED_OVER = "thread.handed_over"
SILENCE = timedelta(hours=12)
IN_TOUCH = "Someone from our team will be in touch. To get me back sooner, text BOT."
IN_DANGER = "They may be in danger."
WANTS_A_PERSON = "They asked for a person."
MAY_HAVE_OPTED_OUT = "They may have opted out."


def hand_over(
    thread: Thread,
    *,
    key: str,
    reason: str,
    now: datetime,
    trace: dict[str, Any],
    lead_in: str = "",
) -> None:
    """Tell them that someone will be in touch, tell the team, and fall silent."""
    with locked(thread):
        _step_aside(thread, silent_until=now + SILENCE)
        body = f"{lead_in} {IN_TOUCH}"
        queue_text(thread, kind=Message.Kind.HANDOVER, key=key, body=body, now=now, trace=trace)
        call_for_a_person(thread, reason, now)
        note_lead(thread, now)


def take_over(thread: Thread, now: datetime) -> None:
    with locked(thread):
        _step_aside(thread, silent_until=now + SILENCE, attention=_still_open(thread))


def reply_as(user: User | None, thread: Thread, *, key: str, body: str, now: datetime) -> Message:
    """A colleague's message, which always wins and starts the twelve hours again."""
    with locked(thread):
        take_over(thread, now)
        return queue_text(thread, kind=Message.Kind.STAFF, key=key, body=body, now=now, author=user)


def hand_back(thread: Thread) -> None:
    """Ori answers their next message, from where it left off."""
    with locked(thread):
        _change(thread, silent_until=None, muted=False, paused=False, attention="")


def mute(thread: Thread) -> None:
    with locked(thread):
        _step_aside(thread, muted=True)


def unmute(thread: Thread) -> None:
    with locked(thread):
        _change(thread, silent_until=None, muted=False, attention=_still_open(thread))


def pause(thread: Thread, now: datetime) -> None:
    """Nothing automatic goes out, however long it takes, until a person has read what they said."""
    with locked(thread):
        if not thread.paused:
            _step_aside(thread, paused=True)
            call_for_a_person(thread, MAY_HAVE_OPTED_OUT, now)


def lift_pause(thread: Thread) -> None:
    _change(thread, paused=False, attention="")


def flag(thread: Thread, reason: str) -> None:
    """Mark it in the inbox, unless it already is."""
    _change(thread, attention=thread.attention or reason)


def call_for_a_person(thread: Thread, reason: str, now: datetime) -> None:
    tenant = thread.tenant
    _change(thread, attention=reason[:200])
    publish(tenant, HANDED_OVER, thread=thread.pk, reason=reason)
    last = thread.messages.filter(kind=Message.Kind.INBOUND).last()
    page = reverse("admin:outreach_thread_change", args=[thread.pk])
    facts = {
        "Name": thread.name or "not given",
        "Number": thread.number or f"hidden (WhatsApp id {thread.address})",
        "Time": dateformat.format(now.astimezone(tenant.zone), "l, F j, Y, g:i A T"),
        "They wrote": last.body if last else "nothing yet",
        "Reply": settings.ORI_PUBLIC_URL + page,
    }
    body = "\n".join([reason, "", *(f"{label}: {fact}" for label, fact in facts.items())])
    subject = f"{tenant.name}: {thread} needs a person"
    email_team(tenant, subject=subject, body=body, now=now, is_test=thread.is_test)


def _step_aside(thread: Thread, **changes: object) -> None:
    """Ori drops what it was about to say, and leaves what it had not answered to a person."""
    _change(thread, epoch=thread.epoch + 1, **changes)
    drafts = thread.messages.filter(kind__in=[Message.Kind.REPLY, Message.Kind.HANDOVER])
    withdraw(drafts, "Binned: a person stepped in while Ori was writing.")
    thread.messages.filter(status=Message.Status.WAITING).update(status=Message.Status.RECEIVED)


def _still_open(thread: Thread) -> str:
    return MAY_HAVE_OPTED_OUT if thread.paused else ""


def _change(thread: Thread, **changes: object) -> None:
    for field, value in changes.items():
        setattr(thread, field, value)
    thread.save(update_fields=changes)
