"""Copies a call's turns into the visitor's conversation, each with its trace."""

from collections.abc import Iterator, Sequence
from typing import Any

from calls.conversation import records
from calls.conversation.turns import replay
from calls.models import Call, Exchange, SpeechService, Turn, Visit
from calls.studio.panels import exchanges
from calls.widget.traces import Deed, Maker, Shown, Trace, Voice
from ori.dialogue import effects, events, summaries
from ori.dialogue.commands import Ask
from ori.dialogue.effects import Step
from ori.dialogue.meanings import Subject
from ori.dialogue.state import State

DETAILS = {
    "name": "name",
    "phone": "phone number",
    "address": "address",
    "job": "job",
    "starts_at": "chosen time",
    "access": "notes on getting in",
    "notes": "notes for the team",
}
DEEDS: dict[type, Deed] = {
    events.SlotsFound: Deed.READ_CALENDAR,
    events.Booked: Deed.BOOKED,
    events.Cancelled: Deed.CANCELLED,
    effects.TextDispatch: Deed.PASSED_ON,
    effects.Alert: Deed.ALERTED,
}


def transcribe(visit: Visit, call: Call) -> None:
    """Safe to repeat and to race. A typed call's greeting is left out: the chat has its own."""
    turns = list(call.turns.all())
    done = set(visit.exchanges.filter(turn__call=call).values_list("turn", flat=True))
    is_typed = call.channel == Call.Channel.TYPED
    new = [
        each
        for each in exchanges(turns)
        if each.reply.said
        and each.reply.pk not in done
        and not (is_typed and turns[0] in each.turns)
    ]
    steps = dict(zip(turns, replay(call), strict=False)) if new else {}
    for each in (each for each in new if each.reply in steps):
        state, said = steps[each.reply].state, each.reply.said
        trace = _trace(each.turns, [steps[turn] for turn in each.turns])
        if not is_typed:
            hosted = bool(SpeechService.jobs_done_for(call.tenant, SpeechService.Language.ENGLISH))
            trace.voice = Voice(recorded=state.line.is_recorded, hosted=hosted)
        Exchange.objects.get_or_create(
            tenant_id=visit.tenant_id,
            visit=visit,
            turn=each.reply,
            defaults={
                "asked": each.turns[0].heard,
                "answer": said,
                "trace": trace.model_dump(mode="json"),
            },
        )


def _trace(turns: Sequence[Turn], steps: Sequence[Step[State]]) -> Trace:
    state = steps[-1].state
    happened = [records.load(turn.event) for turn in turns]
    everything: list[Any] = [*happened, *(effect for step in steps for effect in step.effects)]
    deeds = [DEEDS[type(each)] for each in everything if type(each) in DEEDS]
    commands = [x for each in happened if isinstance(each, events.Said) for x in each.commands]
    if any(isinstance(x, Ask) and x.answer and x.subject is not Subject.AREA for x in commands):
        deeds.insert(0, Deed.QUOTED)
    held = summaries.result(state)
    if starts_at := state.details.starts_at:
        held["starts_at"] = f"{starts_at:%a %b %d, %H:%M}"
    return Trace(
        maker=Maker.RECEPTIONIST,
        used_message=any(turn.heard for turn in turns),
        rules=[turn.rule for turn in turns],
        deeds=list(dict.fromkeys(deeds)),
        details={label: held[key] for key, label in DETAILS.items() if key in held},
        model_saw=list(_shown_to_a_model(happened)) if state.line.has_model else [],
        model_sentences=sum(turn.rule == "model_wording" for turn in turns),
        model_refusals=sum(len(turn.refusals) for turn in turns),
    )


def _shown_to_a_model(happened: Sequence[records.Event]) -> Iterator[Shown]:
    for event in happened:
        if isinstance(event, events.Reworded):
            yield Shown.LINE
        elif isinstance(event, events.Said) and event.shown_to_model:
            yield Shown.WITHOUT_NUMBERS
