"""One step of the dialogue in the making: the state it changes and the effects it gathers."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any

from calls.reception import lines
from calls.reception.effects import Alert, Effect, Reword, Speak, TextDispatch
from calls.reception.outcomes import Disposition, Next
from calls.reception.state import Phase, State, Words
from calls.reception.summaries import describe

# A later outcome replaces an earlier one unless that one ranks higher.
RANKS = {
    Disposition.ABANDONED: 0,
    Disposition.DECLINED: 0,
    Disposition.MESSAGE: 1,
    Disposition.TRANSFERRED: 2,
    Disposition.BOOKED: 3,
    Disposition.MOVED: 3,
    Disposition.CANCELLED: 3,
}


@dataclass
class Turn:
    state: State
    now: datetime
    effects: list[Effect] = field(default_factory=list)

    @property
    def today(self) -> date:
        return self.now.date()

    def keep(self, **details: Any) -> None:
        self.state.details = replace(self.state.details, **details)

    def conclude(self, outcome: Disposition) -> None:
        if RANKS[outcome] >= RANKS[self.state.outcome]:
            self.state.outcome = outcome

    def say(self, text: str, *, conversational: bool = False) -> None:
        """Words to go before whatever is asked next."""
        self.state.unsaid.append(Words(text, conversational))

    def ask(self, phase: Phase, *, about: str = "", **slots: str) -> None:
        """Put the phase's question, in other words each time it has to be put again."""
        state = self.state
        if phase is not state.phase:
            state.phase, state.misses, state.stalls = phase, 0, 0
        question = lines.QUESTIONS[phase]
        attempt = state.misses + state.silences + state.stalls
        self.say(question.worded(attempt).format(**slots), conversational=bool(question.topic))
        state.put_to_caller = about
        if state.line.has_model and all(words.conversational for words in state.unsaid):
            self.effects.append(Reword(" ".join(words.text for words in state.unsaid)))
        else:
            self.speak()

    def speak(self, then: Next = Next.LISTEN) -> None:
        self.effects.append(Speak(" ".join(words.text for words in self.state.unsaid), then))
        self.state.unsaid = []

    def hang_up(self, goodbye: str) -> None:
        self.say(goodbye)
        self.state.phase = Phase.ENDED
        self.speak(Next.HANG_UP)

    def transfer(self, notice: str) -> None:
        self.say(notice)
        self.state.phase = Phase.TRANSFERRING
        self.speak(Next.TRANSFER)

    def alert(self) -> None:
        """Tell the owner of an emergency, and again whenever there is more to tell."""
        summary = describe(self.state)
        if summary != self.state.alerted:
            self.state.alerted = summary
            self.effects.append(Alert(summary))

    def text_dispatch(self, headline: str) -> None:
        self.state.notices += 1
        self.effects.append(TextDispatch(self.state.notices, f"{headline} {describe(self.state)}"))
