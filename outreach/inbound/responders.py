"""Who answers a thread. A responder proposes an outcome, and `answering` decides what is sent."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any

from outreach.models import Thread


class Then(StrEnum):
    STAY = "stay"
    BOOK = "book"
    PERSON = "person"
    OPT_OUT = "opt_out"


@dataclass(frozen=True)
class Burst:
    """Everything they have sent since the last reply, a message to a line."""

    thread: Thread
    text: str
    first_id: int
    now: datetime


@dataclass(frozen=True)
class Outcome:
    text: str = ""
    rule: str = ""
    trace: dict[str, Any] = field(default_factory=dict)
    then: Then = Then.STAY
    # For the team, when the thread goes to a person.
    reason: str = ""
    # The responder's writes, made under the thread's lock and only if the outcome stands.
    commit: Callable[[], None] | None = None
    # Something was booked or cancelled, so the outcome stands whatever has arrived since.
    acted: bool = False


Responder = Callable[[Burst], Outcome]

RESPONDERS: dict[str, Responder] = {}


def register(name: str, responder: Responder) -> None:
    """It runs outside any lock, and may run again if more texts arrive while it thinks."""
    RESPONDERS[name] = responder
