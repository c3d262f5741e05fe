"""What the dialogue asks its host to do."""

from dataclasses import dataclass

from calls.reception.events import Said
from calls.reception.outcomes import Next
from ori.booking.details import Details


@dataclass(frozen=True)
class Speak:
    text: str
    next: Next


@dataclass(frozen=True)
class Alert:
    summary: str


@dataclass(frozen=True)
class TextDispatch:
    sequence: int
    body: str


@dataclass(frozen=True)
class Refused:
    text: str
    rule: str


@dataclass(frozen=True)
class Interpret:
    said: Said
    question: str


@dataclass(frozen=True)
class Reword:
    written: str


@dataclass(frozen=True)
class FindSlots:
    visit_id: int | None


@dataclass(frozen=True)
class Book:
    """Book these details, or put them in place of an existing visit's."""

    details: Details
    visit_id: int | None


@dataclass(frozen=True)
class Cancel:
    visit_id: int


# The host answers a request with an event; the other effects need no answer.
Request = Interpret | Reword | FindSlots | Book | Cancel
Effect = Speak | Alert | TextDispatch | Refused | Request
