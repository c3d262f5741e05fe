"""A dialogue's events and state as JSON."""

from typing import Any, get_args

from pydantic import TypeAdapter

from calls.reception.events import Event
from calls.reception.state import State

# Raise this when an event changes shape, and teach `load` the old one: stored calls must replay.
VERSION = 1

_EVENTS: dict[str, TypeAdapter[Event]] = {
    kind.__name__: TypeAdapter(kind) for kind in get_args(Event)
}
_STATE = TypeAdapter(State)


def dump(event: Event) -> dict[str, Any]:
    name = type(event).__name__
    return {"version": VERSION, "type": name, "data": _EVENTS[name].dump_python(event, mode="json")}


def load(stored: dict[str, Any]) -> Event:
    return _EVENTS[stored["type"]].validate_python(stored["data"])


def dump_state(state: State) -> Any:
    return _STATE.dump_python(state, mode="json")


def load_state(stored: dict[str, Any]) -> State:
    return _STATE.validate_python(stored)
