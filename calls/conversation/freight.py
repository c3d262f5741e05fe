"""Hosts the freight negotiation."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from calls.conversation import records
from calls.conversation.chat_model import DEADLINE_S, chat_on
from calls.conversation.hosting import Host
from calls.loads.lanes import ladder_for
from calls.loads.quotes import in_words
from calls.loads.rounds import follow_up
from calls.models import Call, Negotiation
from calls.negotiation import dialogue, effects, events, lines, summaries
from calls.negotiation import state as shapes
from calls.negotiation.outcomes import Unreached
from calls.negotiation.reading import read
from calls.negotiation.rupees import in_rupees
from calls.negotiation.state import Assignment, Phase, Standing, State
from ori.dialogue.effects import Step
from ori.dialogue.events import Connected
from ori.dialogue.outcomes import Disposition
from ori.ml.chat import Message
from outreach.compliance.consent import opt_out

# Devanagari takes several tokens a word.
MOST_TOKENS = 160


class FreightHost(Host[State]):
    def opening(self, call: Call, connected: Connected, now: datetime) -> list[records.Event]:
        opened = events.Opened(_assignment(call), _earlier(call))
        return [opened, events.MachineAnswered()] if call.machine_answered else [opened]

    def read(self, call: Call, state: State, event: records.Event, now: datetime) -> records.Event:
        return read(event, state, now) if isinstance(event, events.Said | events.Keyed) else event

    def step(self, state: State | None, event: events.Event, now: datetime) -> Step[State]:
        return dialogue.step(state, event, now)

    def summarise(self, call: Call, state: State) -> tuple[dict[str, Any], str]:
        summary = summaries.summarise(state)
        result = {
            "load": str(call.load),
            "transporter": call.negotiation and call.negotiation.transporter.name,
            "rate": summary.per_trip and in_rupees(summary.per_trip),
            "per_ton": summary.per_ton and in_rupees(summary.per_ton),
            "confirmed": summary.confirmed,
            "total": summary.total and in_rupees(summary.total),
            "saving": summary.saving is not None and in_rupees(summary.saving),
            **in_words(summary.terms),
            "callback_at": summary.callback_at and summary.callback_at.isoformat(),
        }
        return {name: value for name, value in result.items() if value}, summary.outcome or ""

    def asking(self, state: State) -> str:
        question = lines.QUESTIONS.get(state.phase)
        return question.asking if question else "other"

    def act(self, call: Call, taken: Step[State], now: datetime) -> None:
        if effects.Suppress() in taken.effects and call.channel == Call.Channel.PHONE:
            opt_out(call.tenant, call.caller_number, reason="Asked on a freight call.", now=now)
        if call.negotiation_id:
            summary = summaries.summarise(taken.state)
            Negotiation.objects.filter(pk=call.negotiation_id).update(
                per_trip=summary.per_trip,
                per_ton=summary.per_ton,
                confirmed=summary.confirmed,
                total=summary.total,
                terms=asdict(summary.terms),
            )

    def run_errand(self, call: Call, taken: Step[State], now: datetime) -> records.Event | None:
        request = next((each for each in taken.effects if isinstance(each, effects.Reword)), None)
        if request is None:
            return None
        messages: list[Message] = [
            {"role": "system", "content": request.system},
            {"role": "user", "content": request.user},
        ]
        chat = chat_on(call)
        draft = chat and chat.text(messages, deadline_s=DEADLINE_S, max_tokens=MOST_TOKENS)
        return events.Reworded((draft or "").replace("\0", ""))

    def has_ended(self, state: State) -> bool:
        return state.phase is Phase.ENDED

    def conclude(self, call: Call, state: State | None, now: datetime) -> None:
        if not call.disposition:
            call.disposition = Unreached.FAILED if call.outbound else Disposition.ABANDONED
            call.save(update_fields=["disposition"])
        if state or call.outbound:
            follow_up(call, callback_at=state.callback_at if state else None, now=now)


def _assignment(call: Call) -> Assignment:
    load = call.load
    assert load
    return Assignment(
        business=call.tenant.name,
        load=shapes.Load(
            origin=load.origin,
            destination=load.destination,
            truck=load.truck,
            tonnes=float(load.tonnes),
            goods=load.goods,
            loading_on=load.loading_on,
            payment=load.payment,
        ),
        ladder=ladder_for(load),
        has_model=chat_on(call) is not None,
        is_recorded=call.tenant.record_calls and call.channel != Call.Channel.TYPED,
        rang_back=call.channel == Call.Channel.PHONE and not call.outbound,
    )


def _earlier(call: Call) -> Standing | None:
    """Where the last call left off. A call in the studio always starts afresh."""
    if call.negotiation is None or call.channel != Call.Channel.PHONE:
        return None
    last = call.negotiation.calls.filter(channel=Call.Channel.PHONE).exclude(state={}).first()
    return records.load_state(last.state, freight=True).standing if last else None
