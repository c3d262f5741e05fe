"""How a simulated call fell short of what its scenario expects."""

from collections.abc import Callable, Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

from calls.simulation.caller import Ear
from calls.simulation.outcome import Outcome
from calls.simulation.scenario import Booking, Expectation, in_zone
from ori.language.places.sounds import street_parts
from ori.language.spelling import letters_of

Alike = Callable[[str, str], bool]


def shortfalls(expect: Expectation, outcome: Outcome, ear: Ear | None = None) -> Iterator[str]:
    """With an `ear`, a first name or a street's name may have any spelling that sounds right."""
    if expect.disposition not in (None, outcome.disposition):
        yield f"ended as {outcome.disposition}, not {expect.disposition}"
    if expect.appointment:
        yield from _appointment_shortfalls(expect.appointment, outcome, ear)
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
    yield from ('disclosed {kind}: "{line}"'.format(**each) for each in outcome.disclosures)


def _appointment_shortfalls(expected: Booking, outcome: Outcome, ear: Ear | None) -> Iterator[str]:
    if len(outcome.appointments) != 1:
        yield f"left {len(outcome.appointments)} appointments, not one"
        return
    (booked,) = outcome.appointments
    for name, wanted in expected.model_dump(exclude_none=True).items():
        if isinstance(wanted, datetime):
            same = in_zone(wanted, ZoneInfo(outcome.zone)) == datetime.fromisoformat(booked[name])
        else:
            same = wanted.casefold() == booked[name].casefold()
        if not same and ear and name in _BY_EAR:
            same = _BY_EAR[name](booked[name], wanted, ear.sounds_the_same)
        if not same:
            yield f'booked {name} "{booked[name]}", not "{wanted}"'


def _same_name(booked: str, wanted: str, alike: Alike) -> bool:
    (first, _, last), (true_first, _, true_last) = booked.partition(" "), wanted.partition(" ")
    sounds_right = alike(first, true_first) and letters_of(last) == letters_of(true_last)
    return sounds_right or letters_of(booked) == letters_of(wanted)


def _same_address(booked: str, wanted: str, alike: Alike) -> bool:
    def split(address: str) -> tuple[str, str]:
        door, _, rest = address.partition(",")
        number, _, street = door.partition(" ")
        name, ending = street_parts(street)
        return name, f"{number} {ending},{rest}".casefold()

    (name, rest), (true_name, true_rest) = split(booked), split(wanted)
    return rest == true_rest and alike(name, true_name)


_BY_EAR: dict[str, Callable[[str, str, Alike], bool]] = {
    "name": _same_name,
    "address": _same_address,
    "job": lambda booked, wanted, alike: alike(booked, wanted),
}
