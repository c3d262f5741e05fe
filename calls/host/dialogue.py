"""What `calls.conversation` needs in order to run a dialogue, whichever one it is."""

from abc import ABC, abstractmethod
from datetime import datetime
from typing import Any, Generic, TypeVar

from calls.host.records import Event
from calls.models import Call
from calls.reception.events import Connected
from calls.step import Step

__all__ = ["Host", "Step"]

State = TypeVar("State")


class Host(ABC, Generic[State]):
    @abstractmethod
    def opening(self, call: Call, connected: Connected, now: datetime) -> list[Event]:
        """The first events. Only the reply to the last is spoken."""

    @abstractmethod
    def step(self, state: State | None, event: Any, now: datetime) -> Step[State]: ...

    @abstractmethod
    def summarise(self, call: Call, state: State) -> tuple[dict[str, Any], str]:
        """The call's result so far, and its disposition once it has one."""

    @abstractmethod
    def asking(self, state: State) -> str: ...

    @abstractmethod
    def act(self, call: Call, taken: Step[State], now: datetime) -> None:
        """The step's writes, made in the transaction that stores it."""

    @abstractmethod
    def run_errand(self, call: Call, taken: Step[State], now: datetime) -> Event | None:
        """Answer the step's request, if it made one. This may wait on the network."""

    @abstractmethod
    def has_ended(self, state: State) -> bool: ...

    @abstractmethod
    def conclude(self, call: Call, state: State | None, now: datetime) -> None:
        """Runs once, as the call closes. There is no state if nobody was ever greeted."""

    def overlooked(self, call: Call, state: State) -> list[Event]:
        """What happened without the dialogue being told."""
        return []

    def briefing(self, state: State) -> str:
        """What to tell the person whom a transfer reaches."""
        return ""
