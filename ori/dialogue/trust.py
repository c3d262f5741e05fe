"""The trust table: whose word counts. A model may propose; this page decides."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from ori.booking.details import Job
from ori.dialogue import commands as c
from ori.dialogue.commands import Command, Reader
from ori.dialogue.meanings import TURNED_AWAY, Cue, Hazard, Language, Reason, Trouble
from ori.language.places.addresses import Address
from ori.language.when import When


@dataclass
class Understood:
    """What Ori acts on, out of everything that the readers proposed."""

    text: str
    heard_to_end: bool
    # A cough or a murmur.
    is_empty: bool = False
    # Each word, and how sure the recogniser was of it.
    confidence: list[tuple[str, float]] = field(default_factory=list)

    hazard: Hazard | None = None
    suspected: Hazard | None = None
    trouble: Trouble | None = None
    language: Language | None = None
    reasons: list[Reason] = field(default_factory=list)
    guess: Reason | None = None
    cues: set[Cue] = field(default_factory=set)
    questions: list[c.Ask] = field(default_factory=list)

    yes: bool = False
    no: bool = False
    # The only yes on which anything is booked, moved or cancelled.
    consents: bool = False

    name: c.SetName | None = None
    phone: c.SetPhone | None = None
    email: str = ""
    address: Address | None = None
    piece: str = ""
    job: Job | None = None
    replaces_job: bool = False
    next_job: c.AddJob | None = None
    for_another: c.ForAnother | None = None
    asked_for: str = ""
    may_wait: bool = False
    reply: str = ""
    service: str | None = None
    when: When = field(default_factory=When)
    mentioned: When = field(default_factory=When)
    picked: datetime | None = None
    disputed: c.Dispute | None = None
    instructions: list[str] = field(default_factory=list)
    leftover: list[str] = field(default_factory=list)

    @property
    def has_values(self) -> bool:
        values = (self.name, self.phone, self.email, self.address, self.piece, self.job)
        return any(values) or bool(self.when or self.picked)

    @property
    def is_answered(self) -> bool:
        return any(question.answer for question in self.questions)

    def wants(self, *reasons: Reason) -> bool:
        return any(reason in self.reasons for reason in reasons)

    def says(self, *cues: Cue) -> bool:
        return not self.cues.isdisjoint(cues)


def weigh(
    text: str, commands: Sequence[Command], *, heard_to_end: bool, confidence: Sequence[float] = ()
) -> Understood:
    heard = Understood(text, heard_to_end, is_empty=not commands)
    heard.confidence = list(zip(text.split(), confidence, strict=False))
    for command in commands:
        _admit(heard, command)
    # Any reader can veto a yes, but only code can find one.
    heard.consents = heard.consents and not (heard.no or heard.hazard or heard.suspected)
    return heard


def _admit(heard: Understood, command: Command) -> None:
    by_model = command.reader is Reader.MODEL
    match command:
        # Any reader may raise an alarm. A doubtful one, or a chat model's, draws a safety question.
        case c.Danger(hazard) if command.is_sure and not by_model:
            heard.hazard = hazard
        case c.Danger(hazard):
            heard.suspected = heard.suspected or hazard
        case c.Urgent(trouble):
            heard.trouble, heard.may_wait = trouble, not command.is_sure

        # Any reader that is sure may start a flow, but a chat model turns nobody away.
        case c.Start(reason) if command.is_sure and not (by_model and reason in TURNED_AWAY):
            heard.reasons.append(reason)
        case c.Start(reason):
            heard.guess = heard.guess or reason
        case c.Ask():
            heard.questions.append(command)
        case c.Remark(cue):
            heard.cues.add(cue)
        case c.Speaks(language):
            heard.language = language
        case c.Dispute():
            heard.disputed = command
        case c.Leftover():
            heard.leftover.append(command.words)

        case c.Yes() if not by_model:
            heard.yes = True
            heard.consents |= command.reader is Reader.PARSER and command.is_sure
        case c.No():
            heard.no = True

        # A value counts only in words that the person said, and as a parser read them.
        case _ if by_model and not _was_said(command.words, heard.text):
            pass
        case c.SetName():
            heard.name = command
        case c.SetPhone():
            heard.phone = command
        case c.SetEmail(email):
            heard.email = email
        case c.SetAddress(address):
            heard.address = address
        case c.SetPiece(piece):
            heard.piece = piece
        case c.SetJob(job, replaces):
            heard.job, heard.replaces_job = job, replaces
        case c.AddJob():
            heard.next_job = command
        case c.ForAnother():
            heard.for_another = command
        case c.AskFor(name):
            heard.asked_for = name
            heard.reasons.append(Reason.PERSON)
        case c.ChooseService(name):
            heard.service = name
        case c.Reply():
            heard.reply = command.words
        case c.SetTime(when):
            heard.when = when
        case c.MentionTime(when):
            heard.mentioned = when
        case c.Choose(slot):
            heard.picked = slot
        case c.Instruct():
            heard.instructions.append(command.words)


def _was_said(words: str, text: str) -> bool:
    """As whole words, and not after a "not"."""
    found = words and re.search(rf"(?<![\w'-]){re.escape(words)}(?![\w'-])", text, re.I)
    return bool(found and not re.search(r"(?i)(?:\bnot|n't)\W+$", text[: found.start()]))
