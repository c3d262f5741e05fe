"""Danger on a thread: dispatch is told once, and the sender how to get safe."""

import logging
from datetime import datetime, timedelta

from django.utils import timezone

from ori.dialogue import lines
from ori.dialogue.meanings import Hazard
from ori.dialogue.readers.urgency import Concern
from outreach.compliance.wording import sendable
from outreach.models import Message, TextingSetup, Thread
from outreach.models.setup import setup_for
from outreach.models.threads import ASSISTANT
from outreach.notices.roles import notify_dispatch
from outreach.sending.queueing import queue_text
from outreach.threads import handover
from outreach.threads.lookup import locked
from tenants.business.lessons import alarm_in

log = logging.getLogger(__name__)

ALERT_AGAIN_AFTER = timedelta(hours=1)
# In that time, for one hazard. More would only answer a machine.
MOST_ADVICE = 3


def is_a_householder(thread: Thread) -> bool:
    """A prospect who writes "we fix gas leaks" is in no danger."""
    makes_visits = setup_for(thread.tenant).books == TextingSetup.Books.VISIT
    return makes_visits and thread.responder == ASSISTANT


def alert(thread: Thread, message_id: int, said: str, concern: Concern) -> None:
    if kind := concern.hazard or concern.trouble:
        handover.flag(thread, handover.IN_DANGER if concern.hazard else "It sounds urgent.")
        label = "DANGER" if concern.hazard else "URGENT"
        alarm = f'{thread.tenant.name}: {label}, by text from {thread.address}: "{said}"'
        tell_dispatch(thread, message_id, kind, alarm)


def tell_dispatch(thread: Thread, message_id: int, kind: str, body: str) -> None:
    """Unless they have lately been told of this kind of trouble on this thread."""
    lately = Message.objects.filter(
        tenant=thread.tenant,
        is_test=thread.is_test,
        created_at__gt=timezone.now() - ALERT_AGAIN_AFTER,
    )
    if not lately.filter(key__startswith=f"thread:{thread.pk}:{kind}:").exists():
        notify_dispatch(thread, key=f"{kind}:{message_id}", body=body, emergency=True)


def advise(thread: Thread, message_id: int, hazard: Hazard, now: datetime) -> None:
    """Even a thread that is a person's gets the advice, since they may not be looking."""
    key = f"re:{message_id}"
    if thread.is_silent(now):
        _send_advice(thread, key, hazard, now)
    else:
        advice, reason, trace = lines.advice(hazard), handover.IN_DANGER, {"rule": "danger"}
        handover.hand_over(thread, key=key, reason=reason, now=now, lead_in=advice, trace=trace)


def keep_despite_fault(thread: Thread, message_id: int, text: str, now: datetime) -> bool:
    """Handling this text raised. True if it held a danger, which has now been acted on."""
    with locked(thread):
        alarm = alarm_in(thread.tenant, text, thread.state) if is_a_householder(thread) else None
        if alarm is None:
            return False
        log.exception("A text on thread %s failed, and only its danger was acted on", thread.pk)
        alert(thread, message_id, alarm.said, Concern(alarm.hazard))
        _send_advice(thread, f"advice:{message_id}", alarm.hazard, now)
        return True


def _send_advice(thread: Thread, key: str, hazard: Hazard, now: datetime) -> None:
    advice = lines.advice(hazard)
    lately = thread.messages.filter(created_at__gt=now - ALERT_AGAIN_AFTER)
    given = lately.exclude(kind=Message.Kind.INBOUND).filter(body__contains=sendable(advice))
    if given.count() < MOST_ADVICE:
        trace = {"rule": "danger"}
        queue_text(thread, kind=Message.Kind.SERVICE, key=key, body=advice, now=now, trace=trace)
