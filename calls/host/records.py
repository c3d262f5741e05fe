"""A dialogue's events and state as JSON."""

from typing import Any, get_args

from pydantic import TypeAdapter

from calls.freight.events import Event as FreightEvent
from calls.freight.state import State as FreightState
from calls.reception.events import Event as ReceptionEvent
from calls.reception.state import State as ReceptionState

# Raise this when an event changes shape, and teach `load` the old one: stored calls must replay.
VERSION = 1

Event = ReceptionEvent | FreightEvent
State = ReceptionState | FreightState

_EVENTS: dict[str, TypeAdapter[Event]] = {
    kind.__name__: TypeAdapter(kind) for kind in get_args(Event)
}
_STATES: dict[type, TypeAdapter[Any]] = {kind: TypeAdapter(kind) for kind in get_args(State)}


def dump(event: Event) -> dict[str, Any]:
    name = type(event).__name__
    return {"version": VERSION, "type": name, "data": _EVENTS[name].dump_python(event, mode="json")}


def load(stored: dict[str, Any]) -> Event:
    return _EVENTS[stored["type"]].validate_python(stored["data"])


def dump_state(state: State) -> Any:
    return _STATES[type(state)].dump_python(state, mode="json")


def load_state(stored: dict[str, Any], *, freight: bool = False) -> Any:
    return _STATES[FreightState if freight else ReceptionState].validate_python(stored)
