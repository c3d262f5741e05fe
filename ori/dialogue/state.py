"""Everything the receptionist remembers between turns."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from ori.booking.business import Booking, Business, Service, Work
from ori.booking.details import Details
from ori.booking.streets import Listing
from ori.booking.wishes import Wish
from ori.dialogue.meanings import Hazard, Language, Reason, Trouble, Urgency
from ori.dialogue.outcomes import Disposition
from ori.language.places.addresses import Address


class Goal(StrEnum):
    """The flow in hand. Each has its steps in `flows.agenda`."""

    LISTEN = "listen"
    BOOK = "book"
    MOVE = "move"
    CANCEL = "cancel"
    MESSAGE = "message"
    LEAD = "lead"
    WRAP_UP = "wrap_up"


class Phase(StrEnum):
    """What Ori is waiting to hear."""

    OPENING = "opening"
    REASON = "reason"
    SAFETY = "safety"
    CAN_WAIT = "can_wait"
    JOB = "job"
    OTHER_TRADE = "other_trade"
    WHICH_SERVICE = "which_service"
    NAME = "name"
    SPELLING = "spelling"
    EMAIL = "email"
    SAME_ADDRESS = "same_address"
    ADDRESS = "address"
    HOUSE_NUMBER = "house_number"
    HOME_TOWN = "home_town"
    TOWN = "town"
    FAR_TOWN = "far_town"
    POSTAL_CODE = "postal_code"
    OWN_QUESTION = "own_question"
    CALLER_ID = "caller_id"
    PHONE = "phone"
    AT_THE_DOOR = "at_the_door"
    FEE = "fee"
    PUT_THROUGH = "put_through"
    WANTS_CALL = "wants_call"
    WANTS_MOVE = "wants_move"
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


ABOUT_REASON = {Phase.OPENING, Phase.REASON, Phase.ANYTHING_ELSE}
ABOUT_JOB = {Phase.JOB, Phase.OTHER_TRADE, *ABOUT_REASON}
ABOUT_NAME = {Phase.NAME, Phase.SPELLING}
ABOUT_LETTERS = {Phase.LETTERS, Phase.ALPHABET, Phase.LETTERS_HEARD}
ABOUT_A_PIECE = {*ABOUT_LETTERS, Phase.DIGITS, Phase.STREET_TYPE}
ABOUT_TOWN = {Phase.HOME_TOWN, Phase.TOWN, Phase.FAR_TOWN}
ABOUT_ADDRESS = {
    Phase.SAME_ADDRESS,
    Phase.ADDRESS,
    Phase.HOUSE_NUMBER,
    Phase.POSTAL_CODE,
    *ABOUT_TOWN,
}
ABOUT_PHONE = {Phase.CALLER_ID, Phase.PHONE}
# Yes-or-no questions whose answer commits nothing and turns nobody away.
SMALL_QUESTIONS = {Phase.CALLER_ID, Phase.HOME_TOWN, Phase.SAME_ADDRESS, Phase.PUT_THROUGH}
REVIEWING = {Phase.READ_BACK, Phase.CORRECTION}
ABOUT_TIME = {Phase.TIME, Phase.WHICH_VISIT, Phase.WANTS_CALL, Phase.WANTS_MOVE, *REVIEWING}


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
    service: str = ""
    # The end of the arrival window, if they were promised one.
    arrive_by: datetime | None = None
    is_on_the_way: bool = False
    site_name: str = ""
    site_phone: str = ""


@dataclass(frozen=True)
class Caller:
    number: str = ""
    can_be_texted: bool = False
    name: str = ""
    visits: tuple[Visit, ...] = ()
    address: str = ""
    email: str = ""
    # Which of these went on file from a call, and have not been checked since.
    unverified: tuple[str, ...] = ()
    is_blocked: bool = False


@dataclass(frozen=True)
class Line:
    """What the channel can do. Nothing else tells a text from a call."""

    can_transfer: bool = False
    has_keypad: bool = False
    is_recorded: bool = False
    has_model: bool = False
    is_spoken: bool = False
    is_written: bool = False
    # A thread of texts never hangs up, and a transfer there is a handover.
    is_thread: bool = False


@dataclass(frozen=True)
class Words:
    text: str
    conversational: bool = False


@dataclass
class State:
    business: Business
    caller: Caller
    line: Line

    goal: Goal = Goal.LISTEN
    phase: Phase = Phase.OPENING
    outcome: Disposition = Disposition.ABANDONED
    reason: Reason | None = None
    urgency: Urgency = Urgency.ROUTINE
    trouble: Trouble | None = None
    # Words that may have told of an urgent job, until Ori has asked whether it can wait.
    maybe_urgent: tuple[Trouble, str] | None = None

    details: Details = field(default_factory=Details)
    # The name that they gave, as against one that came from the file or with a visit.
    given_name: str = ""
    # Whatever was said that no detail holds, and those notes that the team has been promised.
    notes: list[str] = field(default_factory=list)
    owed: list[str] = field(default_factory=list)
    # The last few lines, for a chat model to read the next one by.
    recent: list[str] = field(default_factory=list)
    # A second job that needs a visit of its own, to be booked after this one.
    next_job: Details | None = None
    # They are booking for someone else, who will open the door.
    is_for_another: bool = False
    is_closed: bool = False
    digits_so_far: str = ""
    wish: Wish = field(default_factory=Wish)
    offered: tuple[datetime, ...] = ()
    has_chosen: bool = False
    # The slot that they chose was taken, and they have said nothing since.
    lost_slot: bool = False
    visits: tuple[Visit, ...] = ()
    visit: Visit | None = None

    # Questions that were answered or given up on, and so are not asked again.
    settled: set[Phase] = field(default_factory=set)
    turns: int = 0
    misses: int = 0
    stalls: int = 0
    silences: int = 0
    refusals: int = 0
    job_questions: int = 0
    # Replies in a row that got nowhere, and silences still to be sat out after "one minute".
    fruitless: int = 0
    patience: int = 0

    # The question and the price that wait on "Do you mean...?", and the last price that was given.
    to_check: tuple[str, str] | None = None
    priced: str = ""

    # What was said about why they rang, while Ori was not sure of it.
    unplaced: str = ""
    # The hazard that the safety question is about, and what it interrupted.
    suspected: Hazard | None = None
    interrupted: Phase = Phase.OPENING
    held_reasons: list[Reason] = field(default_factory=list)
    held_words: list[Words] = field(default_factory=list)
    ruled_out: set[Hazard] = field(default_factory=set)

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
    # Parts that Ori asked for again because of its own doubts, and whether that is the case now.
    doubted: set[Part] = field(default_factory=set)
    is_own_doubt: bool = False
    # How surely each word or number of the details was heard, and the time.
    confidence: dict[str, float] = field(default_factory=dict)
    time_confidence: float = 0.0
    # The address that was last looked up in the business's list, and what that said.
    checked: Address | None = None
    listing: Listing | None = None

    alarm: str = ""
    alerted: str = ""
    notices: int = 0
    message_reason: str = ""
    # The named transfer that they asked for.
    asked_for: str = ""
    transferred: bool = False
    nobody_answered: bool = False
    needs_follow_up: bool = False
    language: Language | None = None
    spoke_at: datetime | None = None

    @property
    def speaker(self) -> str:
        """Who is talking, which need not be whom the visit in hand is for."""
        return self.given_name or self.details.name

    @property
    def discussed(self) -> tuple[datetime, ...]:
        """The slots that "later" or a bare "ten" would refer to."""
        return (self.details.starts_at,) if self.details.starts_at else self.offered

    @property
    def work(self) -> Work | None:
        """What the job needs of the diary. None leaves a visit as it was booked."""
        job = self.details.job
        is_as_booked = self.visit and job and job.description == self.visit.job
        return None if is_as_booked else self.business.work_for(job)

    @property
    def services_in_question(self) -> list[Service]:
        """The two that the job may be, in the order that Ori names them, or none."""
        job, ways = self.details.job, list(Booking)
        both = map(self.business.service, (job.service, job.rival) if job and job.rival else ())
        return sorted(both, key=lambda each: ways.index(each.booking))

    @property
    def own_question(self) -> str:
        """The next of the business's questions about this job, or ""."""
        answered = dict(self.details.answers)
        services = [] if self.visit else self.business.services_for(self.details.job)
        return next((x for each in services for x in each.questions if x not in answered), "")

    @property
    def expects_a_time(self) -> bool:
        just_booked = self.phase is Phase.ANYTHING_ELSE and self.visit is not None
        return just_booked or self.phase in ABOUT_TIME

    @property
    def expects_a_reason(self) -> bool:
        return self.phase in ABOUT_REASON or self.goal is Goal.LEAD
