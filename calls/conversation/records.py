"""A dialogue's events and state as JSON."""

from typing import Any, get_args

from pydantic import TypeAdapter

from calls.negotiation.events import Event as FreightEvent
from calls.negotiation.state import State as FreightState
from ori.dialogue.events import Event as ReceptionEvent
from ori.dialogue.state import State as ReceptionState

# Raise this when an event changes shape. From 2, an utterance is stored with its commands.
VERSION = 2

Event = ReceptionEvent | FreightEvent
State = ReceptionState | FreightState

_EVENTS: dict[str, TypeAdapter[Event]] = {
    kind.__name__: TypeAdapter(kind) for kind in get_args(Event)
}
_STATES: dict[type, TypeAdapter[Any]] = {kind: TypeAdapter(kind) for kind in get_args(State)}


def dump(event: Event) -> dict[str, Any]:
    name = type(event).__name__
    return {"version": VERSION, "type": name, "data": _EVENTS[name].dump_python(event, mode="json")}


def is_current(stored: dict[str, Any]) -> bool:
    """An older call still opens from its turns' own fields, but cannot be replayed."""
    return bool(stored["version"] == VERSION)


def load(stored: dict[str, Any]) -> Event:
    return _EVENTS[stored["type"]].validate_python(stored["data"])


def load_known(stored: dict[str, Any]) -> Event | None:
    """None for a kind of event that only an older version had."""
    return load(stored) if stored["type"] in _EVENTS else None


def dump_state(state: State) -> Any:
    return _STATES[type(state)].dump_python(state, mode="json")


def load_state(stored: dict[str, Any], *, freight: bool = False) -> Any:
    return _STATES[FreightState if freight else ReceptionState].validate_python(stored)
