"""One text to a caller who hung up in mid-booking, so that they can finish in writing."""

from datetime import datetime, timedelta

from ori.dialogue import lines
from ori.dialogue.engine import resumed, to_finish_by_text
from ori.dialogue.state import Goal, State
from ori.language.phones import can_receive_texts
from outreach.compliance.rules import in_whatsapp_window
from outreach.compliance.wording import OPT_OUT
from outreach.inbound.assistant import keep_state, state_of
from outreach.models import Channel, Message, Thread
from outreach.models.threads import ASSISTANT
from outreach.sending.queueing import queue_text
from outreach.threads.lookup import locked, thread_for
from tenants.events import outbox
from tenants.models import Appointment, Event, Tenant
from tenants.scheduling import holds

AT_MOST_EVERY = timedelta(days=1)


def text_back(tenant: Tenant, call_state: State, *, key: str, now: datetime) -> None:
    caller, state = call_state.caller, to_finish_by_text(call_state, now)
    can_be_texted = caller.can_be_texted and can_receive_texts(caller.number)
    if not (state and tenant.texts_back and can_be_texted):
        return
    thread = thread_for(tenant, caller.number)
    with locked(thread):
        lately = thread.messages.filter(
            kind=Message.Kind.TEXT_BACK, created_at__gt=now - AT_MOST_EVERY
        )
        is_busy = resumed(state_of(thread, now), now).goal not in (Goal.LISTEN, Goal.WRAP_UP)
        if lately.exists() or is_busy or thread.is_test or thread.is_silent(now):
            return
        thread.responder = ASSISTANT
        if not in_whatsapp_window(thread, now):
            thread.channel = Channel.SMS
        thread.save(update_fields=["responder", "channel"])
        keep_state(thread, state)
        body = f"{lines.TEXT_BACK.format(business=tenant.name)} {OPT_OUT}"
        queue_text(thread, kind=Message.Kind.TEXT_BACK, key=key, body=body, now=now)


def subscribe() -> None:
    outbox.subscribe(holds.BOOKED, _booked_another_way)


def _booked_another_way(event: Event) -> None:
    """They rang again, or the office rang them. Their "thanks" must not draw an offer of times."""
    booked = Appointment.objects.filter(pk=event.payload["appointment"]).first()
    if booked is None or booked.key.startswith("thread:"):
        return
    number = booked.caller_number or booked.phone
    for thread in Thread.objects.filter(address=number, state__goal=Goal.BOOK):
        with locked(thread):
            thread.state = {"spoke_at": thread.state.get("spoke_at")}
            thread.save(update_fields=["state"])
