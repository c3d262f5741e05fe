"""Figures as each channel gives them: in words when spoken, and in digits when written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

import phonenumbers

from ori.booking.business import Booking, Business
from ori.booking.details import Details, Job
from ori.booking.offers import say_offer, say_slot, say_window
from ori.booking.written import write_offer, write_slot, write_time, write_window
from ori.language.gate import check
from ori.language.prose import say_prose
from ori.language.spelling import say_letters
from ori.language.spoken import say_digits_as_words, say_extension, say_list, say_phone, say_time

LONGEST_ECHO = 32  # words
# "Two radiators, since Sunday" commits the business to nothing, as a price would.
_HARMLESS = (None, "number", "date", "time")

MONEY = re.compile(
    r"[$€£₹]|\b(?:free\b|cost|fees?\b|pric|charge[ds]?\b|quote|estimat|rates?\b|dollar|buck[s ])",
    re.I,
)
_PRONOUNS = {
    **dict.fromkeys(["my", "our"], "your"),
    **dict.fromkeys(["i", "we", "me", "us"], "you"),
    **dict.fromkeys(["i'm", "we're"], "you're"),
    **dict.fromkeys(["i've", "we've"], "you've"),
    **dict.fromkeys(["i'd", "we'd"], "you'd"),
    "am": "are",
}


@dataclass(frozen=True)
class Wording:
    is_written: bool
    today: date

    def figures(self, text: str) -> str:
        return text if self.is_written else say_digits_as_words(text)

    def prose(self, text: str) -> str:
        return text if self.is_written else say_prose(text)

    def letters(self, word: str) -> str:
        return "-".join(word) if self.is_written else say_letters(word)

    def phone(self, number: str) -> str:
        return write_phone(number) if self.is_written else say_phone(number)

    def extension(self, digits: str) -> str:
        return f"extension {digits}" if self.is_written else say_extension(digits)

    def time(self, slot: datetime) -> str:
        return write_time(slot) if self.is_written else say_time(slot.time())

    def slot(self, slot: datetime, until: datetime | None) -> str:
        """`until` is the end of its arrival window."""
        return write_slot(slot, until) if self.is_written else say_slot(slot, self.today, until)

    def on_slot(self, slot: datetime, until: datetime | None) -> str:
        return f"on {self.slot(slot, until)}" if self.is_written else self.slot(slot, until)

    def offer(self, slots: Sequence[datetime], business: Business) -> str:
        first, *others = slots
        if (until := business.arrive_by(first)) is None:
            return write_offer(slots) if self.is_written else say_offer(slots, self.today)
        window = write_window if self.is_written else say_window
        later = (window(each, business.arrive_by(each) or each) for each in others)
        return say_list([self.slot(first, until), *later], "or")

    def job(self, job: Job, business: Business) -> str:
        """Their own words, unless they ramble, ask or would put a price in Ori's mouth."""
        echo = echoed(job.in_brief)
        speaks_to_us = not {"you", "your"}.isdisjoint(job.in_brief.casefold().split())
        is_safe = check(echo).rule in _HARMLESS and not (speaks_to_us or "?" in echo)
        if len(echo.split()) > LONGEST_ECHO or not is_safe or MONEY.search(echo):
            # A trade's broad "Leaks and pipes" would tell them nothing.
            named = [x.in_a_sentence for x in business.services_for(job) if x.examples]
            echo = " and ".join(named) if len(named) > len(job.also) else "as you described it"
        return self.figures(echo)

    def read_back(self, details: Details, business: Business) -> str:
        """What a yes would commit to."""
        assert details.starts_at
        who = [
            details.name,
            f"at {self.figures(str(details.address))}" if business.makes_visits else "",
            f"phone {self.phone(details.phone)}" if details.phone else "",
            details.extension and self.extension(details.extension),
        ]
        person = ", ".join(filter(None, who))
        when = self.on_slot(details.starts_at, business.arrive_by(details.starts_at))
        if business.books_calls:
            return f"That's {person}. We'd call you {when} {details.starts_at.tzname()}."
        assert details.job
        job = self.job(details.job, business)
        if business.at_premises:
            return f"That's {person}. The reason: {job}. We'd see you {when}."
        is_estimate = business.booking_of(details.job) is Booking.ESTIMATE
        at_the_door = [details.site_name, details.site_phone and self.phone(details.site_phone)]
        parts = [
            f"That's {person}.",
            any(at_the_door) and f"At the door: {', '.join(filter(None, at_the_door))}.",
            f"The job: {job}.",
            f"We'd come {when}{', to give an estimate' if is_estimate else ''}.",
            details.fee and f"The call-out fee is {self.prose(details.fee)}.",
        ]
        return " ".join(each for each in parts if isinstance(each, str) and each)


def write_phone(number: str) -> str:
    parsed = phonenumbers.parse(number)
    return phonenumbers.format_number(parsed, phonenumbers.PhoneNumberFormat.INTERNATIONAL)


def echoed(description: str) -> str:
    """A caller's words turned round to be said back: "my sink" becomes "your sink"."""
    words = [_PRONOUNS.get(word.casefold(), word) for word in description.split()]
    return " ".join([word.lower() if word.istitle() else word for word in words[:1]] + words[1:])
