"""What `calls.conversation.turns` needs in order to run a dialogue, whichever one it is."""

from abc import ABC, abstractmethod
from datetime import datetime
from typing import Any, Generic, TypeVar

from calls.conversation import records
from calls.conversation.records import Event
from calls.models import Call, Turn
from ori.dialogue.effects import Refused, Speak, Step
from ori.dialogue.events import Connected, Keyed, Said

State = TypeVar("State", bound=records.State)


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

    def read(self, call: Call, state: State, event: Event, now: datetime) -> Event:
        """The event with whatever readers make of it. This may wait on a model."""
        return event

    def forestall(self, call: Call, taken: Step[State], now: datetime) -> Event | None:
        """News that makes the step's words wrong before they are said. It waits on no network."""
        return None

    def overlooked(self, call: Call, state: State) -> list[Event]:
        """What happened without the dialogue being told."""
        return []

    def briefing(self, state: State) -> str:
        """What to tell the person whom a transfer reaches."""
        return ""

    def transfer_to(self, call: Call, state: State, now: datetime) -> str:
        return call.tenant.transfer_target

    def take_turn(
        self, call: Call, state: State | None, event: Event, now: datetime
    ) -> tuple[Step[State], Turn]:
        """Step the dialogue, and put the outcome on `call` and in a new turn. Nothing is saved."""
        stored = records.dump(event)
        # The dialogue sees the event as it was stored, so a replay cannot differ from the call.
        taken = self.step(state, records.load(stored), now)
        call.state = records.dump_state(taken.state)
        call.result, call.disposition = self.summarise(call, taken.state)

        turn = Turn(tenant=call.tenant, call=call, at=now, event=stored, rule=taken.rule)
        turn.asking = self.asking(taken.state)
        match event:
            case Said(text) | Keyed(text):
                turn.heard = text
        for effect in taken.effects:
            match effect:
                case Speak(text):
                    turn.said = text
                case Refused(text, rule):
                    turn.refusals.append({"text": text, "rule": rule})
        return taken, turn
