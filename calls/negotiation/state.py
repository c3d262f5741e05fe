"""Everything a negotiation knows. It is stored as JSON between turns."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum

from calls.negotiation.ladder import Ladder, Move
from ori.language.hinglish.clauses import Term


@dataclass(frozen=True)
class Load:
    origin: str
    destination: str
    truck: str
    tonnes: float
    goods: str
    loading_on: date
    payment: str = ""  # the operator's words, said when a transporter asks about payment


@dataclass(frozen=True)
class Assignment:
    """Whom Ori speaks for, about what, and within which figures."""

    business: str
    load: Load
    ladder: Ladder
    time_zone: str = "Asia/Kolkata"
    has_model: bool = False
    is_recorded: bool = False
    rang_back: bool = False  # the transporter placed this call


class Phase(StrEnum):
    OPENING = "opening"
    RATE = "rate"
    CHECK_SCALE = "check_scale"
    CHECK_BASIS = "check_basis"
    CHECK_QUOTE = "check_quote"
    CHECK_OPT_OUT = "check_opt_out"
    OFFER = "offer"
    BEST_RATE = "best_rate"
    READ_BACK = "read_back"
    TOLLS = "tolls"
    TOLLS_AMOUNT = "tolls_amount"
    GST = "gst"
    GST_AMOUNT = "gst_amount"
    ADVANCE = "advance"
    TRUCK = "truck"
    CONDITIONS = "conditions"
    READ_TERMS = "read_terms"
    CALLBACK = "callback"
    ENDED = "ended"


QUESTIONS_OF_TERMS = (
    Phase.TOLLS,
    Phase.TOLLS_AMOUNT,
    Phase.GST,
    Phase.GST_AMOUNT,
    Phase.ADVANCE,
    Phase.TRUCK,
    Phase.CONDITIONS,
)
AFTER_THE_RATE = (*QUESTIONS_OF_TERMS, Phase.READ_TERMS)
READ_BACKS = (Phase.READ_BACK, Phase.READ_TERMS)


class Outcome(StrEnum):
    AGREED = "agreed"
    ESCALATED = "escalated"
    CALLBACK = "callback"
    DEFERRED = "deferred"
    NO_TRUCK = "no_truck"
    DECLINED = "declined"
    WRONG_NUMBER = "wrong_number"
    VOICEMAIL = "voicemail"
    SCREENED = "screened"
    DO_NOT_CALL = "do_not_call"
    ABUSE = "abuse"
    WANTS_PERSON = "wants_person"
    NOT_UNDERSTOOD = "not_understood"
    SILENT = "silent"
    OUT_OF_TIME = "out_of_time"
    HUNG_UP = "hung_up"


@dataclass(frozen=True)
class Quote:
    per_trip: int
    per_ton: int | None = None  # if that is how it was quoted


@dataclass(frozen=True)
class Terms:
    """None means that the transporter has not said."""

    advance_percent: int | None = None
    advance_rupees: int | None = None
    tolls_included: bool | None = None
    gst_included: bool | None = None
    truck_available: bool | None = None
    conditions: tuple[str, ...] = ()  # in the transporter's own words
    # What a charge comes to, if it is extra.
    tolls_rupees: int | None = None
    gst_percent: int | None = None
    gst_rupees: int | None = None
    words: dict[Term, str] = field(default_factory=dict)  # what each was read from
    confirmed: bool = False  # tolls, GST and the advance were read back with the rate, to a yes

    def of(self, term: Term) -> tuple[bool | None, int | None, int | None]:
        """Whether it is included, its percent and its rupees."""
        return {
            Term.TOLLS: (self.tolls_included, None, self.tolls_rupees),
            Term.GST: (self.gst_included, self.gst_percent, self.gst_rupees),
            Term.ADVANCE: (None, self.advance_percent, self.advance_rupees),
        }[term]

    def with_term(
        self, term: Term, included: bool | None, percent: int | None, rupees: int | None
    ) -> "Terms":
        terms = replace(self, confirmed=False)
        if term is Term.TOLLS:
            return replace(terms, tolls_included=included, tolls_rupees=rupees)
        if term is Term.GST:
            return replace(terms, gst_included=included, gst_percent=percent, gst_rupees=rupees)
        return replace(terms, advance_percent=percent, advance_rupees=rupees)

    @property
    def has_values(self) -> bool:
        return any(value is not None for term in Term for value in self.of(term))

    def extras(self, rate: int) -> int:
        """What is known to be paid on top of a rate."""
        gst = self.gst_rupees or round(rate * (self.gst_percent or 0) / 100)
        return (self.tolls_rupees or 0) + gst

    def unpriced(self) -> list[Term]:
        """The charges that may add to the rate, by an amount that nobody has confirmed."""
        charges = (Term.TOLLS, Term.GST)
        return [term for term in charges if not (self.confirmed and any(self.of(term)))]

    def total(self, rate: int) -> int | None:
        """What the shipper pays in all, if that is known."""
        return None if self.unpriced() else rate + self.extras(rate)


@dataclass
class Standing:
    """Where the bargaining stands. It carries over to the next call with this transporter."""

    moves: tuple[Move, ...] = ()
    quote: Quote | None = None  # their latest, which replaces any they made before
    agreed: Quote | None = None  # read back and confirmed; never above the ceiling
    terms: Terms = field(default_factory=Terms)  # as heard, whether or not they are confirmed
    strikes: int = 0


@dataclass(frozen=True)
class Exchange:
    """A turn as a model may see it: with no amounts."""

    transporter: str
    ori: str


@dataclass
class State:
    assignment: Assignment
    standing: Standing = field(default_factory=Standing)
    phase: Phase = Phase.OPENING
    outcome: Outcome | None = None
    callback_at: datetime | None = None
    pending: Quote | None = None  # being checked or read back
    doubted: Quote | None = None  # questioned once; believed if it is said again
    scale: int = 0  # what a bare number is being checked against: 1000 for "hazaar"
    interrupted: Phase = Phase.OPENING  # where to go on, if they did not mean to opt out
    on_hold: bool = False  # Ori's last line was not its question, so a yes answers nothing
    asked: tuple[Phase, ...] = ()  # the terms asked about on this call
    unsaid: str = ""  # the written line, while a model words it
    exchanges: tuple[Exchange, ...] = ()
    turns: int = 0
    misses: int = 0
    disputes: int = 0  # noes to the read-back of the terms
    silences: int = 0
