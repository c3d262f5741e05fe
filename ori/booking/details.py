"""What a booking needs, and the read-back that a person must agree to."""

from dataclasses import dataclass, field
from datetime import date, datetime

from ori.booking.offers import say_slot
from ori.language.addresses import Address
from ori.language.gate import check
from ori.language.intents import find_question
from ori.language.jobs import Job, echoed
from ori.language.spoken import say_digits_as_words, say_phone

LONGEST_ECHO = 16


@dataclass(frozen=True)
class Details:
    name: str = ""
    phone: str = ""
    address: Address = field(default_factory=Address)
    job: Job | None = None
    starts_at: datetime | None = None
    access: str = ""


def say_read_back(details: Details, today: date, *, at_premises: bool = False) -> str:
    assert details.job and details.starts_at
    if at_premises:
        return (
            f"That's {details.name}, phone {say_phone(details.phone)}. "
            f"The reason: {say_job(details.job)}. "
            f"We'd see you {say_slot(details.starts_at, today)}."
        )
    return (
        f"That's {details.name}, at {say_address(details.address)}, "
        f"phone {say_phone(details.phone)}. The job: {say_job(details.job)}. "
        f"We'd come {say_slot(details.starts_at, today)}."
    )


def say_address(address: Address) -> str:
    return say_digits_as_words(str(address))


def say_job(job: Job) -> str:
    """The caller's own words, unless they ramble, ask or would put a price in Ori's mouth."""
    echo = echoed(job.description)
    if len(echo.split()) <= LONGEST_ECHO and not find_question(job.description) and check(echo).ok:
        return say_digits_as_words(echo)
    return job.service.lower() or "as you described it"
