"""One text to a caller who hung up in mid-booking, so that they can finish in writing."""

from datetime import datetime, timedelta

from ori.dialogue import lines
from ori.dialogue.engine import resumed, to_finish_by_text
from ori.dialogue.state import Goal, State
from ori.language.phones import can_receive_texts
from outreach.assistant import keep_state, state_of
from outreach.models import Message
from outreach.models.threads import ASSISTANT
from outreach.queueing import queue_text
from outreach.threads import locked, thread_for
from outreach.wording import OPT_OUT
from tenants.models import Tenant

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
        if lately.exists() or is_busy or thread.is_silent(now):
            return
        thread.responder = ASSISTANT
        thread.save(update_fields=["responder"])
        keep_state(thread, state)
        body = f"{lines.TEXT_BACK.format(business=tenant.name)} {OPT_OUT}"
        queue_text(thread, kind=Message.Kind.TEXT_BACK, key=key, body=body, now=now)
