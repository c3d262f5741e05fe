"""How an answer came about, written down by the code that made it. Insights reads nothing else."""

from enum import StrEnum
from typing import Self

from pydantic import BaseModel

from knowledge.answering.followups import Exchange
from knowledge.answering.records import Source


class Maker(StrEnum):
    DOCUMENTS = "documents"
    SETTINGS = "settings"
    RECEPTIONIST = "receptionist"
    SCRIPT = "script"


class Deed(StrEnum):
    QUOTED = "quoted"
    READ_CALENDAR = "read_calendar"
    BOOKED = "booked"
    CANCELLED = "cancelled"
    PASSED_ON = "passed_on"
    ALERTED = "alerted"


class Shown(StrEnum):
    """What a chat model was sent."""

    MESSAGE = "message"
    EARLIER = "earlier"
    WITHOUT_NUMBERS = "without_numbers"
    LINE = "line"


class Citation(BaseModel):
    number: int
    place: str
    url: str

    @classmethod
    def of(cls, source: Source) -> Self:
        is_web = source.url.lower().startswith(("https://", "http://"))
        return cls(number=source.number, place=source.place, url=source.url if is_web else "")


class Search(BaseModel):
    collections: list[str]
    # The question as it was searched for, which for a follow-up is not as it was typed.
    question: str
    rewritten: bool
    weighed: int
    confidence: float
    quotes: int
    citations: list[Citation]
    sent_out: bool
    # What a later follow-up is read against.
    memory: Exchange


class Voice(BaseModel):
    recorded: bool
    hosted: bool


class Trace(BaseModel):
    maker: Maker
    used_message: bool = True
    search: Search | None = None
    voice: Voice | None = None

    rules: list[str] = []
    deeds: list[Deed] = []
    # What the receptionist held of the visitor once it had replied, by label.
    details: dict[str, str] = {}

    model_saw: list[Shown] = []
    model_sentences: int = 0
    model_refusals: int = 0

    @property
    def citations(self) -> list[Citation]:
        return self.search.citations if self.search else []
