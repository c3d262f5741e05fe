"""A scripted caller, who answers whatever is asked in whatever order."""

import re
from collections import Counter
from contextlib import AbstractContextManager
from typing import Protocol, runtime_checkable

from calls.conversation.turns import Reply
from calls.models import Call
from calls.simulation.scenario import Scenario
from calls.speech.transcript import NO_HINTS, Hints, Transcript
from ori.dialogue.events import Keyed, Said, Silence
from ori.dialogue.lines import QUESTIONS
from ori.dialogue.state import Phase, State

Move = Said | Keyed | Silence | None

UNSCRIPTED = {"check": "Yes", "other": "No thanks"}
_YES_OR_NO = re.compile(r"(?:is|are|do|does|did|can|has|have|will|was|would)\b", re.I)


def is_yes_or_no(state: State) -> bool:
    question = QUESTIONS.get(state.phase)
    offers_one = state.phase is Phase.TIME and len(state.offered) == 1
    if state.phase is Phase.OWN_QUESTION:
        return bool(_YES_OR_NO.match(state.own_question))
    return offers_one or bool(question and question.is_yes_or_no)


class Ear(Protocol):
    """What carries a caller's lines to Ori when they are spoken."""

    def hear(self, text: str, asking: str, repeats: int, hints: Hints) -> Transcript: ...

    def sounds_the_same(self, one: str, other: str) -> bool: ...


@runtime_checkable
class LiveEar(Ear, Protocol):
    """One that carries Ori's lines too, so that Ori may hear something while it speaks."""

    def connected(self, call: Call) -> AbstractContextManager[None]: ...

    def play(self, reply: Reply) -> Move: ...


class ScriptedCaller:
    def __init__(
        self,
        scenario: Scenario,
        ear: Ear | None = None,
        hints: Hints = NO_HINTS,
    ) -> None:
        self._answers = {asking: [line] for asking, line in UNSCRIPTED.items()}
        self._answers.update(scenario.answers.items(), opening=[scenario.opening])
        self._used = Counter[str]()
        self._spoken = Counter[str]()
        self._ear, self._hints = ear, hints
        self.last_line = ""

    def answer(self, asking: str, is_yes_or_no: bool = False) -> Move:
        """The caller's next move, or None when they hang up."""
        return self._say(self._next_line(self._key(asking, is_yes_or_no)), asking)

    def respond(self, reply: Reply, state: State) -> Move:
        return self.answer(reply.asking, is_yes_or_no(state))

    def interrupted(self) -> None:
        """Ori took a turn that was not this caller's whole answer, and has replied to that."""

    def _key(self, asking: str, is_yes_or_no: bool) -> str:
        if not self._used["opening"]:
            return "opening"
        if asking in ("spelling", "alphabet") and asking not in self._answers:
            asking = "name"
        unscripted = "check" if is_yes_or_no else "other"
        return asking if asking in self._answers else unscripted

    def _next_line(self, key: str) -> str:
        lines = self._answers[key]
        self._used[key] += 1
        return lines[min(self._used[key], len(lines)) - 1]

    def _say(self, line: str, asking: str) -> Move:
        line = self.last_line = line.strip()
        if line.lower() == "<hangup>":
            return None
        if keyed := re.fullmatch(r"<keys (\d+)>", line):
            return Keyed(keyed[1])
        words = Transcript(line.removeprefix("<interrupt>").strip())
        if self._ear and words.text.lower() not in ("", "<silence>"):
            words = self._ear.hear(words.text, asking, self._spoken[line], self._hints)
            self._spoken[line] += 1
        if words.text.lower() in ("", "<silence>"):
            return Silence()
        return Said(words.text, not line.startswith("<interrupt>"), confidence=words.confidence)
