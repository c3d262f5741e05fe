"""What the assistant asks its host to do, and what it hears back."""

from dataclasses import dataclass
from datetime import datetime

from ori.booking.details import Details


@dataclass(frozen=True)
class Wrote:
    text: str
    # Another responder has found that they want to book.
    to_book: bool = False
    # The business's own words on each thing looked up, or "". None until they have been.
    answers: dict[str, str] | None = None


@dataclass(frozen=True)
class SlotsFound:
    slots: tuple[datetime, ...]


@dataclass(frozen=True)
class Done:
    """The booking, move or cancellation has been made."""


@dataclass(frozen=True)
class SlotLost:
    pass


@dataclass(frozen=True)
class CalendarFailed:
    pass


Event = Wrote | SlotsFound | Done | SlotLost | CalendarFailed


@dataclass(frozen=True)
class LookUp:
    wrote: Wrote
    questions: tuple[str, ...]


@dataclass(frozen=True)
class FindSlots:
    moving: int | None


@dataclass(frozen=True)
class Book:
    details: Details


@dataclass(frozen=True)
class Move:
    booking: int
    starts_at: datetime


@dataclass(frozen=True)
class Cancel:
    booking: int


Errand = FindSlots | Book | Move | Cancel
Request = LookUp | Errand
