"""One step of the dialogue in the making."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from ori.booking.wishes import Wish
from ori.booking.written import write_slot
from outreach.assistant import lines
from outreach.assistant.events import Request
from outreach.assistant.state import Asking, Facts, Goal, State

MOST_NOTES = 6


@dataclass
class Turn:
    state: State
    facts: Facts
    now: datetime

    rule: str = ""
    words: list[str] = field(default_factory=list)
    request: Request | None = None
    # Why a person is needed, and what dispatch must hear at once.
    handover: str = ""
    alert: str = ""

    def say(self, line: str, **slots: object) -> None:
        self.words.append(line.format(noun=self.facts.noun, **slots))

    def ask(self, asking: Asking, **slots: str) -> None:
        self.state.asking = asking
        self.state.asked.add(asking)
        self.say(lines.QUESTIONS[asking], **slots)

    def keep(self, **details: Any) -> None:
        self.state.details = replace(self.state.details, **details)

    def note(self, note: str) -> None:
        if note not in self.state.notes:
            self.state.notes = [*self.state.notes, note][-MOST_NOTES:]

    def forget_times(self) -> None:
        self.state.wish, self.state.offered, self.state.read_back = Wish(), (), ""
        self.keep(starts_at=None)

    def drop_goal(self) -> None:
        self.state.goal, self.state.asking, self.state.booking = Goal.CHAT, Asking.NOTHING, None
        self.forget_times()

    def fetch_a_person(self, reason: str) -> None:
        self.handover, self.state.misses = reason, 0

    def to_them(self) -> str:
        """As in "Thanks, Dana", or nothing."""
        first_name = self.state.details.name.partition(" ")[0]
        return f", {first_name}" if first_name else ""

    def bookings(self, conjunction: str) -> str:
        slots = (write_slot(booking.starts_at) for booking in self.facts.bookings)
        return f", {conjunction} ".join(slots)
