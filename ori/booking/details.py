"""What a booking needs."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum

from ori.language.places.addresses import Address

# The trade of a job whose words name none.
UNCLEAR = "unclear"


class Fit(IntEnum):
    """Whether a job is work that the business does."""

    OTHER_TRADE = 0
    UNKNOWN = 1
    VAGUE = 2
    LIKELY = 3
    OURS = 4


@dataclass(frozen=True)
class Job:
    # In the customer's own words.
    description: str
    fit: Fit
    service: str = ""
    trade: str = ""
    # The clauses that name the work, where a story was told around them.
    gist: str = ""
    # The services of any further jobs that the same visit is to do.
    also: tuple[str, ...] = ()
    # Another service that the words may mean, until the customer has been asked which.
    rival: str = ""

    @property
    def in_brief(self) -> str:
        return self.gist or self.description

    @property
    def is_ours(self) -> bool:
        return self.fit >= Fit.LIKELY


@dataclass(frozen=True)
class Details:
    name: str = ""
    phone: str = ""
    address: Address = field(default_factory=Address)
    job: Job | None = None
    starts_at: datetime | None = None
    # Instructions for whoever comes.
    access: str = ""
    extension: str = ""
    email: str = ""
    # The business's own questions about the job, each with its answer.
    answers: tuple[tuple[str, str], ...] = ()
    # The call-out fee that they have accepted.
    fee: str = ""
    # Who opens the door, where that is not the customer.
    site_name: str = ""
    site_phone: str = ""
