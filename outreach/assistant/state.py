"""What the assistant is told on each turn, and what it remembers between them."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from ori.booking.business import Business
from ori.booking.details import Details
from ori.booking.wishes import Wish


class Goal(StrEnum):
    CHAT = "chat"
    BOOK = "book"
    MOVE = "move"
    CANCEL = "cancel"


class Asking(StrEnum):
    NOTHING = "nothing"
    NAME = "name"
    EMAIL = "email"
    PHONE = "phone"
    JOB = "job"
    ADDRESS = "address"
    TOWN = "town"
    WHICH = "which"
    TIME = "time"
    READ_BACK = "read_back"
    CORRECTION = "correction"
    TO_BOOK = "to_book"
    TO_MOVE = "to_move"
    TO_FETCH = "to_fetch"


@dataclass(frozen=True)
class Booking:
    id: int
    starts_at: datetime


@dataclass(frozen=True)
class Facts:
    """Read afresh each turn, so that what a call or a colleague changed is known here too."""

    business: Business
    books_calls: bool
    number: str = ""
    name: str = ""
    email: str = ""
    bookings: tuple[Booking, ...] = ()
    # Whether a booking's own confirmation will reach them, so that Ori need not write another.
    gets_notices: bool = True
    # Ori's last reply had gone before they wrote, and no colleague has written since.
    saw_last_reply: bool = True

    @property
    def noun(self) -> str:
        return "call" if self.books_calls else "visit"


@dataclass
class State:
    goal: Goal = Goal.CHAT
    asking: Asking = Asking.NOTHING
    asked: set[Asking] = field(default_factory=set)
    misses: int = 0
    spoke_at: datetime | None = None

    details: Details = field(default_factory=Details)
    email: str = ""
    wish: Wish = field(default_factory=Wish)
    # Why a wish cannot be met is said once, and not with every offer after it.
    wish_is_new: bool = False
    offered: tuple[datetime, ...] = ()
    booking: Booking | None = None
    read_back: str = ""

    notes: list[str] = field(default_factory=list)
    to_confirm: str = ""
