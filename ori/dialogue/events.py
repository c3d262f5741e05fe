"""What can happen in a conversation. A call stores each, and replays from them with no I/O."""

from dataclasses import dataclass
from datetime import datetime

from ori.booking.business import Business
from ori.booking.streets import Listing
from ori.dialogue.commands import Command
from ori.dialogue.state import Caller, Line, Visit
from ori.language.places.addresses import Address


@dataclass(frozen=True)
class Connected:
    """The line is open. The host looks up who is calling whom and turns this into `Answered`."""

    can_transfer: bool = False
    # For a simulated call, whose channel does not say.
    spoken: bool = False
    written: bool = False


@dataclass(frozen=True)
class Answered:
    business: Business
    caller: Caller
    line: Line


@dataclass(frozen=True)
class Said:
    text: str
    # In writing: Ori's last reply had reached them, and nobody else has written since.
    heard_to_end: bool = True
    # The host has the readers fill these in.
    commands: tuple[Command, ...] = ()
    shown_to_model: bool = False
    # From 0 to 1, for each word between spaces, where the recogniser says.
    confidence: tuple[float, ...] = ()


@dataclass(frozen=True)
class Keyed:
    digits: str
    commands: tuple[Command, ...] = ()


@dataclass(frozen=True)
class Silence:
    pass


@dataclass(frozen=True)
class TimeUp:
    pass


@dataclass(frozen=True)
class HandedBack:
    """A thread that a person had is Ori's again."""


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
class Reworded:
    text: str
    # The learned reader's findings, kept here so that a replay does not depend on it.
    claims_a_deed: bool = False
    courtesies: tuple[str, ...] = ()


@dataclass(frozen=True)
class AddressChecked:
    listing: Listing
    address: Address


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
    | HandedBack
    | TransferAccepted
    | TransferFailed
    | Reworded
    | AddressChecked
    | SlotsFound
    | Booked
    | Cancelled
    | SlotLost
    | CalendarFailed
)
