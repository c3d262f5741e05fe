"""The steps of a call made from a browser. Call these from a thread, in its scope."""

from datetime import timedelta
from time import perf_counter

from django.db import transaction
from django.utils import timezone

from calls.conversation.turns import advance
from calls.models import Call, Turn
from calls.speech import hindi_setup
from calls.speech.hindi_setup import fetch_hindi_speech
from calls.studio.tickets import Ticket
from calls.voice.watchdog import end_call
from ori.dialogue.events import Connected, Said, TimeUp
from ori.dialogue.outcomes import Next
from tenants.models import Tenant


def place_call(ticket: Ticket, channel: Call.Channel) -> Call:
    return Call.objects.create(
        tenant_id=ticket.tenant_id,
        channel=channel,
        caller_number=ticket.caller_number,
        lying_model=ticket.lying_model,
        load_id=ticket.load_id,
        negotiation_id=ticket.negotiation_id,
        is_test=not ticket.is_real,
    )


def missing_speech(ticket: Ticket) -> str:
    """Why this call cannot be spoken yet, or "". What can be fetched starts downloading."""
    if not ticket.load_id:
        return ""
    tenant = Tenant.objects.get(pk=ticket.tenant_id)
    if hindi_setup.wants_download(tenant):
        transaction.on_commit(lambda: fetch_hindi_speech.delay(ticket.tenant_id), robust=True)
    return hindi_setup.missing(tenant)


def greet(call: Call, *, written: bool = False) -> None:
    _answer(call, Connected(written=written))


def type_line(call: Call, text: str) -> None:
    call.refresh_from_db()
    if call.ended_at:
        return
    overdue = timezone.now() - call.started_at > timedelta(minutes=call.tenant.max_call_minutes)
    _answer(call, TimeUp() if overdue else Said(text))


def hang_up(call: Call) -> None:
    call.refresh_from_db()
    end_call(call)


def _answer(call: Call, event: Connected | Said | TimeUp) -> None:
    began = perf_counter()
    reply = advance(call, event)
    if reply.turn_id and isinstance(event, Said):
        latency_ms = round((perf_counter() - began) * 1000)
        Turn.objects.filter(pk=reply.turn_id).update(latency_ms=latency_ms)
    if reply.next is not Next.LISTEN:
        end_call(call)
