"""What a dialogue knows about the business it speaks for."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from itertools import groupby
from zoneinfo import ZoneInfo

from ori.booking.details import Job
from ori.booking.hours import Shift
from ori.language.places.addresses import Address
from ori.language.places.districts import served_town
from ori.language.spoken import say_list, say_time
from ori.language.words import WEEKDAYS


class Booking(StrEnum):
    """What Ori does with a request for a service."""

    BOOK = "book"
    ESTIMATE = "estimate"
    MESSAGE = "message"
    DECLINE = "decline"


class AfterHours(StrEnum):
    """What Ori does with a routine job while the business is closed."""

    BOOK = "book"
    MESSAGE = "message"
    ON_CALL = "on_call"


@dataclass(frozen=True)
class Service:
    name: str
    keywords: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    # None for the business's usual length.
    minutes: int | None = None
    skill: str = ""
    questions: tuple[str, ...] = ()
    booking: Booking = Booking.BOOK
    # It came with a trade, and the owner has not reworded it.
    is_standard: bool = False

    @property
    def in_a_sentence(self) -> str:
        """As "AC repair" and "furnace repair"."""
        return " ".join(x if x[:2].isupper() else x.lower() for x in self.name.split())


@dataclass(frozen=True)
class Work:
    """What a visit needs of the diary."""

    minutes: int
    skills: tuple[str, ...] = ()
    service: str = ""


@dataclass(frozen=True)
class Business:
    name: str
    time_zone: str
    greeting: str = ""
    region: str = "CA"
    shifts: tuple[Shift, ...] = ()
    holidays: tuple[date, ...] = ()
    services: tuple[Service, ...] = ()
    towns: tuple[str, ...] = ()
    job_minutes: int = 60
    notice_hours: int = 2
    horizon_days: int = 14
    streets: tuple[str, ...] = ()
    has_address_list: bool = False
    at_premises: bool = False
    # Its appointments are phone calls, which need neither a job nor an address.
    books_calls: bool = False
    postal_prefixes: tuple[str, ...] = ()
    arrival_window_minutes: int = 0
    call_out_fee: str = ""
    urgent_phrases: tuple[str, ...] = ()
    after_hours: AfterHours = AfterHours.BOOK
    # The people and desks that a caller may ask for by name.
    transfers: tuple[str, ...] = ()

    @property
    def makes_visits(self) -> bool:
        return not (self.at_premises or self.books_calls)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def shifts_on(self, day: date) -> list[Shift]:
        if day in self.holidays:
            return []
        return [shift for shift in self.shifts if shift.weekday == day.weekday()]

    def is_open(self, now: datetime) -> bool:
        """With no hours on record, it is never closed."""
        local = now.astimezone(self.zone)
        return not self.shifts or any(x.covers(local) for x in self.shifts_on(local.date()))

    def arrive_by(self, slot: datetime) -> datetime | None:
        """The end of the arrival window, which never runs past closing. None for an exact time."""
        if not (self.arrival_window_minutes and self.makes_visits):
            return None
        end = slot.astimezone(UTC) + timedelta(minutes=self.arrival_window_minutes)
        local = slot.astimezone(self.zone)
        closings = [x.closes for x in self.shifts_on(local.date()) if x.covers(local)]
        closing = datetime.combine(local.date(), max(closings), self.zone) if closings else end
        return min(end, closing).astimezone(self.zone)

    def covers(self, address: Address) -> bool:
        """Whether its town or its postal code is in the area, or there is no area."""
        code = address.postal_code.replace(" ", "").upper()
        is_listed = served_town(address.town, self.towns) or code.startswith(self.postal_prefixes)
        return bool(is_listed) or not (self.towns or self.postal_prefixes)

    def service(self, name: str) -> Service:
        """Work that is on no list is booked in the usual way."""
        return next((each for each in self.services if each.name == name), Service(name))

    def services_for(self, job: Job | None) -> list[Service]:
        return [self.service(name) for name in ((job.service, *job.also) if job else ("",))]

    def booking_of(self, job: Job | None) -> Booking:
        return self.services_for(job)[0].booking

    def work_for(self, job: Job | None) -> Work:
        services = self.services_for(job)
        minutes = sum(each.minutes or self.job_minutes for each in services)
        skills = sorted({each.skill for each in services if each.skill})
        return Work(minutes, tuple(skills), services[0].name)

    def say_hours(self) -> str:
        """As "Monday to Friday, eight in the morning to five in the afternoon"."""
        spans = []
        for hours, run in groupby(range(7), self._say_hours_on):
            days = [WEEKDAYS[weekday].title() for weekday in run]
            if hours:
                named = f"{days[0]} to {days[-1]}" if len(days) > 2 else " and ".join(days)
                spans.append(f"{named}, {hours}")
        return "; and ".join(spans)

    def say_services(self) -> str:
        offered = [each for each in self.services if each.booking is not Booking.DECLINE]
        names = [service.in_a_sentence for service in offered[:4]]
        return "; ".join(names) if " and " in " ".join(names) else say_list(names, "and")

    def say_area(self) -> str:
        if len(self.towns) > 3:
            return f"the {self.towns[0]} area"
        return say_list(list(self.towns), "and") or "only certain postal codes"

    def _say_hours_on(self, weekday: int) -> str:
        return " and ".join(
            f"{say_time(shift.opens)} to {say_time(shift.closes)}"
            for shift in self.shifts
            if shift.weekday == weekday
        )
