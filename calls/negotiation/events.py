"""What can happen on a freight call. The line's own events are the receptionist's."""

from dataclasses import dataclass

from calls.negotiation.commands import Command
from calls.negotiation.state import Assignment, Standing
from ori.dialogue.events import HungUp, Keyed, Reworded, Said, Silence, TimeUp

__all__ = [
    "Event",
    "Heard",
    "HungUp",
    "Keyed",
    "MachineAnswered",
    "Opened",
    "Reworded",
    "Said",
    "Silence",
    "TimeUp",
]


@dataclass(frozen=True)
class Opened:
    """The line is open. `earlier` is where the last call about this load left off."""

    assignment: Assignment
    earlier: Standing | None = None


@dataclass(frozen=True)
class Heard(Said):
    """An utterance with what the readers made of it."""

    proposals: tuple[Command, ...] = ()


@dataclass(frozen=True)
class MachineAnswered:
    """The carrier's own detection of an answering machine."""


Event = Opened | Heard | Said | Keyed | Silence | TimeUp | HungUp | MachineAnswered | Reworded
