"""What a dialogue makes of one event."""

from dataclasses import dataclass
from typing import Generic, TypeVar

State_co = TypeVar("State_co", covariant=True)


@dataclass(frozen=True)
class Step(Generic[State_co]):
    state: State_co
    effects: tuple[object, ...]
    # The name of the rule that fired.
    rule: str
