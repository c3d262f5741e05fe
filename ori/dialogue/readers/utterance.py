"""An utterance on its way through the readers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from types import UnionType

from ori.dialogue import commands as c
from ori.dialogue.commands import Command
from ori.dialogue.findings import Found
from ori.dialogue.meanings import Reason
from ori.dialogue.readers.classifier import Lesson
from ori.dialogue.readers.clauses import Clause, clauses_of
from ori.dialogue.state import State
from ori.ml.chat.protocols import Chat

Value = (
    c.SetName | c.SetPhone | c.SetEmail | c.SetAddress | c.SetJob | c.AddJob | c.SetTime | c.Choose
)


def _nothing(question: str, job: str) -> Found:
    return Found()


@dataclass(frozen=True)
class Sources:
    """What a host lends the readers."""

    lessons: Sequence[Lesson] = ()
    # Takes a question, and the job in hand, which "it" may stand for.
    look_up: Callable[[str, str], Found] = _nothing
    chat: Chat | None = None


@dataclass
class Utterance:
    text: str
    state: State
    now: datetime
    sources: Sources

    commands: list[Command] = field(default_factory=list)
    # Why they rang, if this utterance says so and the reader is sure of it.
    reason: Reason | None = None
    shown_to_model: bool = False
    found: dict[str, Found] = field(default_factory=dict)

    def add(self, *commands: Command) -> None:
        self.commands += commands

    def has(self, kind: type | UnionType) -> bool:
        return any(isinstance(each, kind) for each in self.commands)

    def look_up(self, question: str) -> Found:
        if question not in self.found:
            job = self.state.details.job
            self.found[question] = self.sources.look_up(question, job.in_brief if job else "")
        return self.found[question]

    def clauses_in(self, text: str) -> list[Clause]:
        return clauses_of(text, self.sources.lessons)
