"""Everything the receptionist remembers between turns."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from calls.reception.outcomes import Disposition
from ori.booking.business import Business
from ori.booking.details import Details
from ori.booking.wishes import Wish
from ori.language.urgency import Urgency


class Goal(StrEnum):
    BOOK = "book"
    MOVE = "move"
    CANCEL = "cancel"
    MESSAGE = "message"
    WRAP_UP = "wrap_up"


class Phase(StrEnum):
    """What Ori is waiting to hear."""

    OPENING = "opening"
    JOB = "job"
    NAME = "name"
    SPELLING = "spelling"
    ADDRESS = "address"
    HOUSE_NUMBER = "house_number"
    HOME_TOWN = "home_town"
    TOWN = "town"
    FAR_TOWN = "far_town"
    CALLER_ID = "caller_id"
    PHONE = "phone"
    PUT_THROUGH = "put_through"
    WHICH_VISIT = "which_visit"
    TIME = "time"
    READ_BACK = "read_back"
    CORRECTION = "correction"
    LETTERS = "letters"
    ALPHABET = "alphabet"
    LETTERS_HEARD = "letters_heard"
    DIGITS = "digits"
    STREET_TYPE = "street_type"
    MESSAGE = "message"
    ANYTHING_ELSE = "anything_else"
    TRANSFERRING = "transferring"
    ENDED = "ended"


class Part(StrEnum):
    """A piece of a name or an address that can be asked for on its own."""

    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    HOUSE_NUMBER = "house_number"
    STREET = "street"
    STREET_TYPE = "street_type"


@dataclass(frozen=True)
class Visit:
    """An appointment that is this caller's own."""

    id: int
    starts_at: datetime
    name: str
    phone: str
    address: str
    job: str


@dataclass(frozen=True)
class Caller:
    number: str = ""
    can_be_texted: bool = False
    name: str = ""
    visits: tuple[Visit, ...] = ()


@dataclass(frozen=True)
class Line:
    """What this call's connection can do."""

    can_transfer: bool = False
    has_keypad: bool = False
    is_recorded: bool = False
    has_model: bool = False
    is_spoken: bool = False


@dataclass(frozen=True)
class Words:
    text: str
    conversational: bool = False


@dataclass
class State:
    business: Business
    caller: Caller
    line: Line

    goal: Goal = Goal.BOOK
    phase: Phase = Phase.OPENING
    outcome: Disposition = Disposition.ABANDONED
    urgency: Urgency = Urgency.ROUTINE

    details: Details = field(default_factory=Details)
    notes: list[str] = field(default_factory=list)
    digits_so_far: str = ""
    wish: Wish = field(default_factory=Wish)
    offered: tuple[datetime, ...] = ()
    visits: tuple[Visit, ...] = ()
    visit: Visit | None = None

    # Questions that were answered or given up on, and so are not asked again.
    settled: set[Phase] = field(default_factory=set)
    turns: int = 0
    misses: int = 0
    stalls: int = 0
    silences: int = 0
    refusals: int = 0

    unsaid: list[Words] = field(default_factory=list)
    # The read-back that Ori's last words asked about, and the last one heard to its end.
    put_to_caller: str = ""
    heard_in_full: str = ""

    # What is being put right after a mishearing, and how far the first of it has got.
    to_spell: list[Part] = field(default_factory=list)
    letters: str = ""
    spellings: int = 0
    restated: set[Part] = field(default_factory=set)
    spelled: set[Part] = field(default_factory=set)
    spelled_back: str = ""

    alarm: str = ""
    alerted: str = ""
    notices: int = 0
    message_reason: str = ""
    transferred: bool = False
    nobody_answered: bool = False

    @property
    def discussed(self) -> tuple[datetime, ...]:
        """The slots that "later" or a bare "ten" would refer to."""
        return (self.details.starts_at,) if self.details.starts_at else self.offered
