"""How a simulated call fell short of what its scenario expects."""

from collections.abc import Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

from calls.simulation.runner import Outcome
from calls.simulation.scenario import Booking, Expectation, in_zone


def shortfalls(expect: Expectation, outcome: Outcome) -> Iterator[str]:
    if expect.disposition not in (None, outcome.disposition):
        yield f"ended as {outcome.disposition}, not {expect.disposition}"
    if expect.appointment:
        yield from _appointment_shortfalls(expect.appointment, outcome)
    texted = sorted({text["to"] for text in outcome.texts})
    if expect.texts_to is not None and texted != sorted(expect.texts_to):
        yield f"texted {texted}, not {sorted(expect.texts_to)}"
    bodies = " ".join(text["body"] for text in outcome.texts).casefold()
    yield from (f'no text says "{x}"' for x in expect.texts_say if x.casefold() not in bodies)
    said = " ".join(x["text"] for x in outcome.transcript if x["speaker"] == "agent").casefold()
    yield from (f'never said "{x}"' for x in expect.says if x.casefold() not in said)
    yield from (f'said "{x}"' for x in expect.never_says if x.casefold() in said)
    yield from (f"asked for the {x}" for x in expect.never_asks if x in outcome.asked)
    for name, wanted in expect.result.items():
        if wanted.casefold() not in str(outcome.result.get(name, "")).casefold():
            yield f'the result\'s {name} is "{outcome.result.get(name, "")}", without "{wanted}"'


def _appointment_shortfalls(expected: Booking, outcome: Outcome) -> Iterator[str]:
    if len(outcome.appointments) != 1:
        yield f"left {len(outcome.appointments)} appointments, not one"
        return
    (booked,) = outcome.appointments
    for name, wanted in expected.model_dump(exclude_none=True).items():
        if isinstance(wanted, datetime):
            same = in_zone(wanted, ZoneInfo(outcome.zone)) == datetime.fromisoformat(booked[name])
        else:
            same = wanted.casefold() == booked[name].casefold()
        if not same:
            yield f'booked {name} "{booked[name]}", not "{wanted}"'
