"""Plays a scenario by SMS or WhatsApp, through the same code that answers a real thread."""

from datetime import datetime
from itertools import count

from calls.simulation.caller import ScriptedCaller, is_yes_or_no
from calls.simulation.outcome import MOST_EXCHANGES, Conversation
from calls.simulation.scenario import Scenario
from ori.dialogue import summaries
from ori.dialogue.events import Keyed, Said
from ori.dialogue.lines import QUESTIONS
from ori.dialogue.outcomes import Disposition
from ori.dialogue.state import Phase
from outreach.compliance.consent import has_opted_out
from outreach.inbound import replying
from outreach.inbound.assistant import state_of
from outreach.inbound.receiving import Inbound, receive
from outreach.models import Channel, Message, Thread
from tenants.models import Tenant

HIDDEN_NUMBER = "CA.0000000000"


def converse_by_text(
    tenant: Tenant, scenario: Scenario, number: str, now: datetime
) -> Conversation:
    customer, address = ScriptedCaller(scenario), number or HIDDEN_NUMBER
    asked, move = [], customer.answer("job")
    for sid in count():
        if move is None or sid == MOST_EXCHANGES:
            break
        body = (
            move.text if isinstance(move, Said) else move.digits if isinstance(move, Keyed) else ""
        )
        if body:
            inbound = Inbound(
                f"simulated-{sid}", address, tenant.line, body, Channel(scenario.channel)
            )
            receive(tenant, inbound, now)
        thread = Thread.objects.filter(address=address).first()
        if thread is None:
            return Conversation(Disposition.ABANDONED)
        replying.answer(thread, now=now)
        # Nothing leaves a simulation, but Ori takes a yes only to a read-back that has gone.
        thread.messages.filter(status=Message.Status.QUEUED).update(status=Message.Status.SENT)
        thread.messages.filter(kind=Message.Kind.REPLY).update(claimed_at=now)
        state = state_of(thread, now)
        if state.phase is Phase.ENDED or thread.is_silent(now) or has_opted_out(tenant, address):
            break
        asked.append(QUESTIONS[state.phase].asking)
        move = customer.answer(asked[-1], is_yes_or_no(state))
    return _read(Thread.objects.filter(address=address).first(), asked, now)


def _read(thread: Thread | None, asked: list[str], now: datetime) -> Conversation:
    if thread is None:
        return Conversation(Disposition.ABANDONED)
    state, messages = state_of(thread, now), list(thread.messages.order_by("id"))
    disposition = summaries.disposition(state)
    if disposition is Disposition.ABANDONED:  # The dialogue may never have seen their text.
        if Message.objects.filter(kind=Message.Kind.EMERGENCY).exists():
            disposition = Disposition.EMERGENCY
        elif thread.is_silent(now):
            disposition = Disposition.TRANSFERRED
        elif has_opted_out(thread.tenant, thread.address):
            disposition = Disposition.DECLINED
    transcript = [
        {
            "speaker": "caller" if each.kind == Message.Kind.INBOUND else "agent",
            "text": each.body,
            "rule": each.trace.get("rule", ""),
        }
        for each in messages
    ]
    return Conversation(disposition, transcript, summaries.result(state), asked)
