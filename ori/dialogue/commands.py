"""What an utterance amounts to. Readers propose commands, and `trust` says which of them count.

They are stored with the utterance, so a call replays the same after a reader has changed.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from ori.booking.details import Job
from ori.dialogue.findings import Certainty
from ori.dialogue.meanings import Cue, Hazard, Language, Reason, Subject, Trouble
from ori.dialogue.state import Part, Phase
from ori.language.places.addresses import Address
from ori.language.when import When


class Reader(StrEnum):
    PARSER = "parser"
    LEARNED = "learned"
    MODEL = "model"


@dataclass(frozen=True, kw_only=True)
class Proposal:
    reader: Reader
    # The person's own words that this accounts for.
    words: str
    is_sure: bool = True


@dataclass(frozen=True)
class Start(Proposal):
    reason: Reason
    kind: Literal["start"] = "start"


@dataclass(frozen=True)
class SetName(Proposal):
    name: str
    spelled: str = ""
    kind: Literal["name"] = "name"


@dataclass(frozen=True)
class SetPhone(Proposal):
    number: str = ""
    extension: str = ""
    # What was said, when it makes no whole number.
    digits: str = ""
    kind: Literal["phone"] = "phone"


@dataclass(frozen=True)
class SetEmail(Proposal):
    email: str
    kind: Literal["email"] = "email"


@dataclass(frozen=True)
class SetAddress(Proposal):
    address: Address
    kind: Literal["address"] = "address"


@dataclass(frozen=True)
class SetPiece(Proposal):
    """The letters, house number or kind of street that Ori asked for on its own."""

    piece: str
    kind: Literal["piece"] = "piece"


@dataclass(frozen=True)
class SetJob(Proposal):
    job: Job
    # "It's the toilet, not the sink", as opposed to "the toilet too".
    replaces: bool = False
    kind: Literal["job"] = "job"


@dataclass(frozen=True)
class ChooseService(Proposal):
    """The answer to "Is that this service, or that one?". Neither has no name."""

    name: str
    kind: Literal["service"] = "service"


@dataclass(frozen=True)
class AddJob(Proposal):
    """A second job. With no address of its own, it is at the first one's."""

    job: Job
    address: Address
    kind: Literal["another_job"] = "another_job"


@dataclass(frozen=True)
class ForAnother(Proposal):
    """Someone other than the caller will open the door."""

    name: str = ""
    number: str = ""
    kind: Literal["for_another"] = "for_another"


@dataclass(frozen=True)
class AskFor(Proposal):
    """One of the business's named transfers."""

    name: str
    kind: Literal["ask_for"] = "ask_for"


@dataclass(frozen=True)
class Reply(Proposal):
    """The answer to one of the business's own questions."""

    kind: Literal["reply"] = "reply"


@dataclass(frozen=True)
class SetTime(Proposal):
    """Days and times that were asked for or ruled out."""

    when: When
    kind: Literal["time"] = "time"


@dataclass(frozen=True)
class MentionTime(Proposal):
    """The day that a question is about, or that a visit is to be moved from."""

    when: When
    kind: Literal["mention"] = "mention"


@dataclass(frozen=True)
class Choose(Proposal):
    slot: datetime
    kind: Literal["choose"] = "choose"


@dataclass(frozen=True)
class Dispute(Proposal):
    """Says which part of the read-back is wrong, but not what it should be."""

    detail: Phase
    parts: tuple[Part, ...] = ()
    kind: Literal["dispute"] = "dispute"


@dataclass(frozen=True)
class Yes(Proposal):
    kind: Literal["yes"] = "yes"


@dataclass(frozen=True)
class No(Proposal):
    kind: Literal["no"] = "no"


@dataclass(frozen=True)
class Ask(Proposal):
    subject: Subject
    # From the business's documents, or for a question about the area, the town that it serves.
    answer: str = ""
    certainty: Certainty = Certainty.SURE
    # What the answer is about.
    item: str = ""
    kind: Literal["ask"] = "ask"


@dataclass(frozen=True)
class Remark(Proposal):
    cue: Cue
    kind: Literal["remark"] = "remark"


@dataclass(frozen=True)
class Danger(Proposal):
    hazard: Hazard
    kind: Literal["danger"] = "danger"


@dataclass(frozen=True)
class Urgent(Proposal):
    trouble: Trouble
    kind: Literal["urgent"] = "urgent"


@dataclass(frozen=True)
class Speaks(Proposal):
    language: Language
    kind: Literal["speaks"] = "speaks"


@dataclass(frozen=True)
class Instruct(Proposal):
    """For whoever comes: a buzzer, a dog, whom to ask for."""

    kind: Literal["instruct"] = "instruct"


@dataclass(frozen=True)
class Leftover(Proposal):
    """Words that no reader could account for. They go to the notes."""

    kind: Literal["leftover"] = "leftover"


Command = Annotated[
    Start | SetName | SetPhone | SetEmail | SetAddress | SetPiece | SetJob | AddJob | SetTime
    | MentionTime | Choose | Dispute | Yes | No | Ask | Remark | Danger | Urgent | Speaks
    | Instruct | ForAnother | AskFor | Reply | ChooseService | Leftover,
    Field(discriminator="kind"),
]  # fmt: skip
