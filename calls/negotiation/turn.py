"""One step of the negotiation in the making: the state it changes and the effects it gathers."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from calls.negotiation import lines
from calls.negotiation.effects import Effect, Next, Speak
from calls.negotiation.ladder import last_offer
from calls.negotiation.prompts import masked, request_wording
from calls.negotiation.state import Exchange, Outcome, Phase, State
from ori.language.hinglish.spoken import pronounce, say_day, say_rupees

EXCHANGES_SHOWN = 3
# These take back a rate that was agreed. After any other ending it stands.
WITHDRAWALS = {
    Outcome.NO_TRUCK,
    Outcome.DECLINED,
    Outcome.WRONG_NUMBER,
    Outcome.DO_NOT_CALL,
    Outcome.ABUSE,
}


@dataclass
class Turn:
    state: State
    now: datetime
    effects: list[Effect] = field(default_factory=list)
    words: list[str] = field(default_factory=list)

    @property
    def authorised(self) -> int | None:
        """The one figure that may be spoken now."""
        state = self.state
        if state.phase is Phase.OFFER:
            return last_offer(state.assignment.ladder, state.standing.moves)
        if state.phase is Phase.READ_TERMS and state.standing.agreed:
            return state.standing.agreed.per_trip
        return state.pending.per_trip if state.phase is Phase.READ_BACK and state.pending else None

    @property
    def slots(self) -> dict[str, str]:
        load = self.state.assignment.load
        return {
            "business": self.state.assignment.business,
            "origin": load.origin,
            "destination": load.destination,
            "truck": load.truck,
            "goods": load.goods,
            "payment": load.payment,
            "tonnes": pronounce(f"{load.tonnes:g}"),
            "day": say_day(load.loading_on, self.now.date()),
            "scale": lines.SCALES.get(self.state.scale, ""),
            "rate": say_rupees(self.authorised) if self.authorised else "",
            "terms": lines.say_terms(self.state.standing.terms),
        }

    def note(self, **terms: Any) -> None:
        self.state.standing.terms = replace(self.state.standing.terms, **terms)

    def say(self, line: str) -> None:
        """Words to go before whatever is asked next."""
        self.words.append(line.format_map(self.slots))

    def ask(self, phase: Phase, *, preface: str = "", wording: int = 0) -> None:
        state, question = self.state, lines.QUESTIONS[phase]
        state.phase, state.on_hold = phase, False
        attempt = wording + state.misses + state.silences
        may_reword = state.assignment.has_model and question.brief and not (self.words or attempt)
        self.say(f"{preface} {question.wordings[attempt % len(question.wordings)]}".strip())
        if may_reword:
            state.unsaid = self.words.pop()
            self.effects.append(request_wording(state, question))
        else:
            self.speak()

    def ask_again(self) -> None:
        self.ask(self.state.phase)

    def speak(self, then: Next = Next.LISTEN) -> None:
        text, state = " ".join(self.words), self.state
        self.effects.append(Speak(text, then))
        state.unsaid = ""
        if state.exchanges and not state.exchanges[-1].ori:
            state.exchanges = (
                *state.exchanges[:-1],
                replace(state.exchanges[-1], ori=masked(text)),
            )

    def remember(self, heard: str) -> None:
        exchanges = (*self.state.exchanges, Exchange(masked(heard), ""))
        self.state.exchanges = exchanges[-EXCHANGES_SHOWN:]

    def conclude(self, outcome: Outcome) -> Outcome:
        state, standing = self.state, self.state.standing
        if outcome in WITHDRAWALS:
            standing.agreed = None
        if rate := standing.agreed and standing.agreed.per_trip:
            is_within = rate + standing.terms.extras(rate) <= state.assignment.ladder.ceiling
            outcome = Outcome.AGREED if is_within else Outcome.ESCALATED
        state.outcome = outcome
        state.phase, state.pending = Phase.ENDED, None
        return state.outcome

    def leave(self, outcome: Outcome) -> None:
        concluded = self.conclude(outcome)
        to_a_machine = outcome in (Outcome.VOICEMAIL, Outcome.SCREENED)
        self.say(lines.GOODBYES[outcome if to_a_machine else concluded])
        self.speak(Next.HANG_UP)
