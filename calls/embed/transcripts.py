"""Copies a call's turns into the visitor's conversation, each with its trace."""

from collections.abc import Iterator, Sequence
from typing import Any

import phonenumbers

from calls.conversation import replay
from calls.embed.models import Exchange, Visit
from calls.embed.traces import Deed, Maker, Shown, Trace, Voice
from calls.host import records
from calls.models import Call, SpeechService, Turn
from calls.reception import effects, events, lines, summaries
from calls.reception.state import State
from calls.step import Step
from calls.studio.panels import exchanges
from ori.language.spoken import say_digits_as_words, say_phone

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
# Lines that were written for a telephone, as they read in a chat.
IN_WRITING = {
    lines.NUMBER_HIDDEN: "",
    lines.CANNOT_TEXT: "I can't send texts from this chat, so please make a note of that.",
    lines.TEXTS_CALLER_ONLY: "I can't send texts from this chat.",
    lines.NO_VISIT.spoken: "I can't look up visits from this chat, so I'll take a message.",
    lines.GOODBYE: "Thanks for getting in touch. Goodbye.",
    lines.OUT_OF_TIME: "I'm sorry, that took too long to finish. I've passed on what you told me.",
    "nine one one": "911",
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
    for each in new:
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
                "answer": _with_digits(in_writing(said), state) if is_typed else said,
                "trace": trace.model_dump(mode="json"),
            },
        )


def in_writing(said: str) -> str:
    for spoken, written in IN_WRITING.items():
        said = said.replace(spoken, written)
    return " ".join(said.split())


def as_written(phone: str) -> str:
    number = phonenumbers.parse(phone)
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.INTERNATIONAL)


def _with_digits(said: str, state: State) -> str:
    """A number is easier to check as digits. Only the visitor's own values are put back."""
    phone, address = state.details.phone, state.details.address
    if phone:
        said = said.replace(say_phone(phone), as_written(phone))
    for part in (str(address), *str(address).split(", ")):
        if " " in part:
            said = said.replace(say_digits_as_words(part), part)
    return said


def _trace(turns: Sequence[Turn], steps: Sequence[Step[State]]) -> Trace:
    state = steps[-1].state
    happened = [records.load(turn.event) for turn in turns]
    everything: list[Any] = [*happened, *(effect for step in steps for effect in step.effects)]
    deeds = [DEEDS[type(each)] for each in everything if type(each) in DEEDS]
    if any(isinstance(each, events.Interpreted) and each.answer for each in happened):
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
        # The interpreter turns to a chat model only when nothing else has placed the words.
        elif isinstance(event, events.Interpreted) and not (
            event.answer or event.intent or event.service or event.other_trade
        ):
            yield Shown.WITHOUT_NUMBERS
