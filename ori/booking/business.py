"""What a dialogue knows about the business it speaks for."""

from dataclasses import dataclass
from datetime import date, time
from itertools import groupby
from zoneinfo import ZoneInfo

from ori.language.spoken import say_list, say_time
from ori.language.words import WEEKDAYS


@dataclass(frozen=True)
class Service:
    name: str
    keywords: tuple[str, ...] = ()


@dataclass(frozen=True)
class Shift:
    weekday: int
    opens: time
    closes: time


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
        names = [service.name.lower() for service in self.services[:4]]
        return "; ".join(names) if " and " in " ".join(names) else say_list(names, "and")

    def say_area(self) -> str:
        if len(self.towns) > 3:
            return f"the {self.towns[0]} area"
        return say_list(list(self.towns), "and")

    def _say_hours_on(self, weekday: int) -> str:
        return " and ".join(
            f"{say_time(shift.opens)} to {say_time(shift.closes)}"
            for shift in self.shifts
            if shift.weekday == weekday
        )
