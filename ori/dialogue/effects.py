"""What a dialogue makes of an event: the next state, and effects for its host to carry out."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from ori.booking.business import Work
from ori.booking.details import Details
from ori.dialogue.outcomes import Next
from ori.dialogue.state import Visit
from ori.language.places.addresses import Address


@dataclass(frozen=True)
class Speak:
    text: str
    next: Next


@dataclass(frozen=True)
class Alert:
    summary: str


@dataclass(frozen=True)
class TextDispatch:
    """Text dispatch, and list the conversation under "needs a person"."""

    sequence: int
    headline: str
    summary: str

    @property
    def body(self) -> str:
        return f"{self.headline} {self.summary}"


@dataclass(frozen=True)
class Unanswered:
    """For the owner's page of questions to teach."""

    question: str


@dataclass(frozen=True)
class Refused:
    text: str
    rule: str


@dataclass(frozen=True)
class Reword:
    written: str


@dataclass(frozen=True)
class CheckAddress:
    address: Address
    # The caller has spelled the street and agreed to its letters, so no like one will do.
    exactly: bool = False


@dataclass(frozen=True)
class FindSlots:
    visit_id: int | None
    work: Work | None = None


@dataclass(frozen=True)
class Book:
    """Book these details, or put them in place of an existing visit's."""

    details: Details
    visit: Visit | None
    is_urgent: bool = False
    unverified: tuple[str, ...] = ()
    work: Work | None = None
    is_spoken: bool = False


@dataclass(frozen=True)
class Cancel:
    visit_id: int


# The host answers a request with an event; the other effects need no answer.
Request = Reword | CheckAddress | FindSlots | Book | Cancel
Effect = Speak | Alert | TextDispatch | Unanswered | Refused | Request


State_co = TypeVar("State_co", covariant=True)


@dataclass(frozen=True)
class Step(Generic[State_co]):
    state: State_co
    effects: tuple[object, ...]
    # The name of the rule that fired.
    rule: str
