"""What a transporter's words amount to. Readers propose these, and `trust` says which count.

They are stored with the utterance, so a call replays the same after a reader has changed.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from ori.dialogue.commands import Proposal
from ori.language.hinglish.clauses import Term
from ori.language.hinglish.rates import Basis, Doubt
from ori.language.hinglish.signs import Sign


@dataclass(frozen=True)
class Show(Proposal):
    sign: Sign
    kind: Literal["sign"] = "sign"


@dataclass(frozen=True)
class NameRate(Proposal):
    """It is not sure if the amount may be the price of something else."""

    rupees: int
    basis: Basis | None
    calls_it_the_rate: bool
    kind: Literal["rate"] = "rate"


@dataclass(frozen=True)
class DoubtRate(Proposal):
    doubt: Doubt
    kind: Literal["doubt"] = "doubt"


@dataclass(frozen=True)
class SetTerm(Proposal):
    """With no value, they spoke of the term and Ori could not tell what they meant."""

    term: Term
    included: bool | None = None
    percent: int | None = None
    rupees: int | None = None
    kind: Literal["term"] = "term"


@dataclass(frozen=True)
class NameTime(Proposal):
    moment: datetime
    kind: Literal["time"] = "time"


Command = Annotated[Show | NameRate | DoubtRate | SetTerm | NameTime, Field(discriminator="kind")]
