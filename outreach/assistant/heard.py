"""What a rule is given to go by."""

from dataclasses import dataclass

from ori.dialogue.readers.consent import Consent
from ori.language.intents import Intent
from outreach.assistant.reading import Reading
from outreach.assistant.state import Asking, Booking, Goal
from outreach.assistant.turn import Turn

CHANGES = (Intent.MOVE, Intent.CANCEL)


@dataclass(frozen=True)
class Heard:
    """A burst, once its details have been taken down and its questions answered."""

    turn: Turn
    reading: Reading
    learned: bool
    answered: bool
    unknown: list[str]

    def wants(self, *intents: Intent) -> bool:
        return not self.reading.intents.isdisjoint(intents)

    def is_asked(self, *asking: Asking) -> bool:
        return self.turn.state.asking in asking

    def goal_is(self, *goals: Goal) -> bool:
        return self.turn.state.goal in goals

    @property
    def yes(self) -> bool:
        return self.reading.consent is Consent.YES

    @property
    def no(self) -> bool:
        return not self.yes and (self.reading.declines or self.reading.consent is Consent.NO)

    @property
    def bookings_meant(self) -> list[Booking]:
        """Those of theirs that fit any day or time that they named."""
        when, picked = self.reading.when, self.reading.picked
        return [
            booking
            for booking in self.turn.facts.bookings
            if picked in (None, booking.starts_at)
            and when.date in (None, booking.starts_at.date())
            and when.time in (None, booking.starts_at.time())
        ]
