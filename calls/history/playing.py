"""Plays one scripted call through a dialogue, and stores it as a finished call."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from typing import Any

from calls.host import records
from calls.host.dialogue import Host, Step
from calls.models import Call, Turn
from calls.reception import effects, events
from calls.reception.outcomes import Next

MOST_TURNS = 60
EACH_EXCHANGE = timedelta(seconds=9)
HANG_UP = "<hangup>"

Errand = Callable[[Step[Any]], records.Event | None]


def play(
    call: Call,
    host: Host[Any],
    first: records.Event,
    answers: Mapping[str, Sequence[str]],
    run_errand: Errand,
) -> list[Step[Any]]:
    """`answers` go by what Ori is asking, after an `opening` if there is one."""
    steps: list[Step[Any]] = []
    turns, used, at = [], Counter[str](), call.started_at
    event = first
    for _ in range(MOST_TURNS):
        stored = records.dump(event)
        taken = host.step(steps[-1].state if steps else None, records.load(stored), at)
        steps.append(taken)
        spoken = next((each for each in taken.effects if isinstance(each, effects.Speak)), None)
        turn = Turn(tenant=call.tenant, call=call, at=at, event=stored, rule=taken.rule)
        turn.asking = host.asking(taken.state)
        turn.heard = event.text if isinstance(event, events.Said) else ""
        turn.said = spoken.text if spoken else ""
        turn.refusals = [
            {"text": each.text, "rule": each.rule}
            for each in taken.effects
            if isinstance(each, effects.Refused)
        ]
        turns.append(turn)
        if answer := run_errand(taken):
            event = answer
        elif spoken and spoken.next is Next.TRANSFER:
            event = events.TransferAccepted()
        elif host.has_ended(taken.state):
            break
        else:
            key = "opening" if "opening" in answers and not used["opening"] else turn.asking
            lines = answers.get(key, [HANG_UP])
            line = lines[min(used[key], len(lines) - 1)]
            used[key] += 1
            at += EACH_EXCHANGE
            event = events.HungUp() if line == HANG_UP else events.Said(line)
    call.state, call.ended_at = records.dump_state(taken.state), at
    call.result, call.disposition = host.summarise(call, taken.state)
    call.save()
    Turn.objects.bulk_create(turns)
    return steps
