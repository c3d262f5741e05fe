"""Plays one scripted call through a dialogue, and stores it as a finished call."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from typing import Any

from calls.conversation import records
from calls.conversation.hosting import Host
from calls.models import Call, Turn
from ori.dialogue import effects, events
from ori.dialogue.effects import Step
from ori.dialogue.outcomes import Next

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
        taken, turn = host.take_turn(call, steps[-1].state if steps else None, event, at)
        steps.append(taken)
        turns.append(turn)
        spoken = next((each for each in taken.effects if isinstance(each, effects.Speak)), None)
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
            event = host.read(call, taken.state, event, at)
    call.ended_at = at
    call.save()
    Turn.objects.bulk_create(turns)
    return steps
