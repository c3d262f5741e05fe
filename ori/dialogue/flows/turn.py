"""One step of the dialogue in the making: the state it changes and the effects it gathers."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any

from ori.dialogue import lines
from ori.dialogue.effects import Alert, Effect, Reword, Speak, TextDispatch
from ori.dialogue.outcomes import Disposition, Next
from ori.dialogue.state import Goal, Phase, State, Words
from ori.dialogue.summaries import describe, job_sheet
from ori.dialogue.wording import Wording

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
RECENT_LINES = 6


@dataclass
class Turn:
    state: State
    now: datetime
    effects: list[Effect] = field(default_factory=list)

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def wording(self) -> Wording:
        return Wording(self.state.line.is_written, self.today)

    def keep(self, **details: Any) -> None:
        self.state.details = replace(self.state.details, **details)
        self.state.given_name = details.get("name", self.state.given_name)

    def conclude(self, outcome: Disposition) -> None:
        if RANKS[outcome] >= RANKS[self.state.outcome]:
            self.state.outcome = outcome

    def worded(self, line: str, **slots: str) -> str:
        """One of `lines`, as this channel puts it."""
        channel = self.state.line
        if channel.is_written:
            line = (lines.ON_A_THREAD if channel.is_thread else lines.WRITTEN).get(line, line)
        visit = "call" if self.state.business.books_calls else "visit"
        in_figures = dict.fromkeys(lines.NINE_ONE_ONE, "911") if channel.is_written else {}
        return line.format(visit=visit, **lines.NINE_ONE_ONE | in_figures, **slots)

    def say(self, line: str, *, conversational: bool = False, **slots: str) -> None:
        """Words to go before whatever is asked next."""
        self.quote(self.worded(line, **slots), conversational)

    def quote(self, text: str, conversational: bool = False) -> None:
        if text and all(words.text != text for words in self.state.unsaid):
            self.state.unsaid.append(Words(text, conversational))

    def ask(self, phase: Phase, *, about: str = "", **slots: str) -> None:
        """Put the phase's question, in other words each time it has to be put again."""
        state = self.state
        self.wait_for(phase)
        question = lines.QUESTIONS[phase]
        attempt = state.misses + state.silences + state.stalls
        self.say(question.worded(attempt), conversational=bool(question.topic), **slots)
        state.put_to_caller, state.to_check = about, None
        if state.line.has_model and all(words.conversational for words in state.unsaid):
            self.effects.append(Reword(" ".join(words.text for words in state.unsaid)))
        else:
            self.speak()

    def wait_for(self, phase: Phase) -> None:
        state = self.state
        if phase is not state.phase:
            state.phase, state.misses, state.stalls = phase, 0, 0

    def speak(self, then: Next = Next.LISTEN) -> None:
        state = self.state
        # Nobody knows which text is the last, so a thread's notes cannot wait for its end.
        if state.line.is_thread:
            self.pass_on_notes()
        text = " ".join(words.text for words in state.unsaid)
        self.effects.append(Speak(text, then))
        self.remember("Ori", text)
        state.unsaid, state.spoke_at = [], self.now

    def hang_up(self, goodbye: str) -> None:
        self.say(goodbye)
        self.end()
        self.speak(Next.HANG_UP)

    def end(self) -> None:
        state = self.state
        if waiting := state.next_job:
            state.next_job = None
            place = f", at {waiting.address}" if waiting.address else ""
            self.promise(f"Also wanted{place}: {job_sheet(waiting)}.")
        if state.details.access and not state.visit and not state.needs_follow_up:
            self.promise(f'Said: "{state.details.access}"')  # No job sheet will carry it.
        if state.priced and not state.visit and not state.needs_follow_up:
            self.promise(f'Was given a price and did not book. Asked: "{state.priced}"')
        self.pass_on_notes()
        state.phase = Phase.ENDED

    def transfer(self, notice: str, *, headline: str = "They asked for a person.") -> None:
        state = self.state
        self.say(notice)
        if state.line.is_thread:
            self.conclude(Disposition.TRANSFERRED)
            state.transferred = True
            self.text_dispatch(headline)
        state.interrupted, state.phase = state.phase, Phase.TRANSFERRING
        self.speak(Next.TRANSFER)

    def remember(self, speaker: str, text: str) -> None:
        if text:
            self.state.recent = [*self.state.recent, f"{speaker}: {text}"][-RECENT_LINES:]

    def note(self, text: str) -> None:
        """Keep it with the conversation, unless a fuller note already holds it."""
        state = self.state
        if text and not any(text in note for note in state.notes):
            state.notes = [*(x for x in state.notes if x in state.owed or x not in text), text]

    def promise(self, text: str) -> None:
        """Note it, and owe it to the team: however the conversation ends, they are texted."""
        self.note(text)
        if text not in self.state.owed:
            self.state.owed.append(text)

    def pass_on_notes(self) -> None:
        state = self.state
        if state.owed and state.goal is Goal.MESSAGE:
            self.conclude(Disposition.MESSAGE)
            self.text_dispatch(state.message_reason)
        elif state.owed:
            self.text_dispatch("Note for you.")

    def alert(self) -> None:
        """Tell the owner of an emergency, and again whenever there is more to tell."""
        summary = describe(self.state)
        if summary != self.state.alerted:
            self.state.alerted = summary
            self.effects.append(Alert(summary))

    def text_dispatch(self, headline: str) -> None:
        state = self.state
        state.notices += 1
        self.effects.append(TextDispatch(state.notices, headline, describe(state)))
        state.owed, state.needs_follow_up = [], True
