"""What can happen on a call. Every event is stored, so a call replays from them with no I/O."""

from dataclasses import dataclass, field
from datetime import datetime

from calls.reception.state import Caller, Line, Visit
from ori.booking.business import Business
from ori.language.intents import Intent


@dataclass(frozen=True)
class Connected:
    """The line is open. The host looks up who is calling whom and turns this into `Answered`."""

    can_transfer: bool = False
    # For a simulated call, whose channel does not say.
    spoken: bool = False


@dataclass(frozen=True)
class Answered:
    business: Business
    caller: Caller
    line: Line


@dataclass(frozen=True)
class Said:
    text: str
    heard_to_end: bool = True


@dataclass(frozen=True)
class Keyed:
    digits: str


@dataclass(frozen=True)
class Silence:
    pass


@dataclass(frozen=True)
class TimeUp:
    pass


@dataclass(frozen=True)
class HungUp:
    pass


@dataclass(frozen=True)
class TakenOver:
    pass


@dataclass(frozen=True)
class TransferAccepted:
    pass


@dataclass(frozen=True)
class TransferFailed:
    pass


@dataclass(frozen=True)
class Proposal:
    """A chat model's reading. A value counts only if a parser finds it in the caller's words."""

    intent: Intent | None = None
    name: str = ""
    address: str = ""
    when: str = ""


@dataclass(frozen=True)
class Interpreted:
    """What the host's models made of words that the rules could not place."""

    said: Said
    intent: Intent | None = None
    service: str = ""
    other_trade: bool = False
    answer: str = ""
    proposal: Proposal = field(default_factory=Proposal)


@dataclass(frozen=True)
class Reworded:
    text: str


@dataclass(frozen=True)
class SlotsFound:
    slots: tuple[datetime, ...]


@dataclass(frozen=True)
class Booked:
    visit: Visit


@dataclass(frozen=True)
class Cancelled:
    pass


@dataclass(frozen=True)
class SlotLost:
    pass


@dataclass(frozen=True)
class CalendarFailed:
    pass


Event = (
    Answered
    | Said
    | Keyed
    | Silence
    | TimeUp
    | HungUp
    | TakenOver
    | TransferAccepted
    | TransferFailed
    | Interpreted
    | Reworded
    | SlotsFound
    | Booked
    | Cancelled
    | SlotLost
    | CalendarFailed
)
