"""Dates, times and zones as calendar programs write them."""

import io
import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from dateutil.tz import tzical
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from tenants.scheduling.calendars.components import Component, Property

# Every zone that a time may be in. Nearly always there is one.
Zones = tuple[tzinfo, ...]

ANYWHERE: Zones = (timezone(timedelta(hours=14)), timezone(timedelta(hours=-12)))
# Programs write the year 1 or 9999 for "always", and sums with those overflow.
FIRST_DAY, LAST_DAY = date(1000, 1, 1), date(9000, 1, 1)
_MOMENT = re.compile(
    r"(\d{4})-?(\d\d)-?(\d\d)"
    r"(?:[T ]?([01]\d|2[0-4]):?([0-5]\d)(?::?([0-5]\d|60)(?:\.\d+)?)?)? ?"
    r"(?:(Z)|([+-])([01]\d):?([0-5]\d))?(.*)",
    re.I,
)
_OFFSET = re.compile(r"(?:^|utc|gmt) ?([+\-\u2212]) ?([01]?\d)[:.]?([0-5]\d)?\b")
_NORTH_AMERICAN = {"a": "atlantic", "e": "eastern", "c": "central", "m": "mountain", "p": "pacific"}
_WINDOWS = {name.casefold(): key for name, key in WINDOWS_TO_OLSON.items()}
_OF_A_DEFINITION = ("DTSTART", "RRULE", "RDATE", "TZOFFSETFROM", "TZOFFSETTO")


class Moment(NamedTuple):
    # What a clock on the wall shows, with no zone.
    wall: datetime
    # None are given for a date, nor for a time that is the same anywhere.
    zones: Zones = ()
    is_date: bool = False
    # Its time of day could not be read, so it stands as a date.
    is_rough: bool = False


def read_moment(text: str, zones: Zones = ()) -> Moment | None:
    if not (written := _MOMENT.match(text.strip())):
        return None
    year, month, day, hour, minute, second, utc, sign, hours, minutes, rest = written.groups()
    try:
        on = min(max(date(int(year), int(month), int(day)), FIRST_DAY), LAST_DAY)
    except ValueError:
        return None
    midnight = datetime.combine(on, time())
    if rest or not hour:
        return Moment(midnight, is_date=True, is_rough=bool(rest))
    if utc:  # Beside a zone's name, either may be what was meant.
        zones = (UTC, *zones)
    elif sign:
        zones = (timezone(_offset(sign, hours, minutes)),)
    seconds = 3600 * int(hour) + 60 * int(minute) + int(second or 0)
    return Moment(midnight + timedelta(seconds=seconds), zones)


def instants(wall: datetime, zones: Zones) -> list[datetime]:
    return [wall.replace(tzinfo=each).astimezone(UTC) for each in zones]


def on_the_wall(instant: datetime, zone: tzinfo) -> datetime:
    return instant.astimezone(zone).replace(tzinfo=None)


class Clock:
    """One calendar's way of telling the time."""

    def __init__(self, calendar: Component, business: tzinfo) -> None:
        self.business = business
        self._defined = {
            _plain(each.first("TZID").value): each for each in calendar.of_kind("VTIMEZONE")
        }
        self._known: dict[str, Zones] = {"": ()}
        stated = self.zones_called(calendar.first("X-WR-TIMEZONE").value)
        self.own = stated[0] if len(stated) == 1 else None

    def moment(self, given: Property, text: str | None = None) -> Moment | None:
        """`text` is one of the property's values, if it has several."""
        zones = self.zones_called(given.parameters.get("TZID", ""))
        return read_moment(given.value if text is None else text, zones)

    def zones_of(self, moment: Moment) -> Zones:
        return moment.zones or (self.business if moment.is_date else self.own or self.business,)

    def zones_called(self, name: str) -> Zones:
        if name not in self._known:
            self._known[name] = self._look_up(_plain(name))
        return self._known[name]

    def _look_up(self, name: str) -> Zones:
        # The tz database first, since a file's copy of a zone is often partial or out of date.
        steps = name.split("/")
        for key in ("/".join(steps[n:]) for n in range(len(steps) - 1)):
            if key in _keys():
                return (ZoneInfo(_keys()[key]),)
        if name in _WINDOWS:
            return (ZoneInfo(_WINDOWS[name]),)
        if name in self._defined and (defined := _as_defined(self._defined[name])):
            return (defined,)
        if name in {str(each.tzname()).casefold() for each in _seasons(self.business)}:
            return (self.business,)
        return _described(name) or ANYWHERE


def _plain(name: str) -> str:
    return name[:200].replace("\\", "").strip("\"' ").casefold()


@cache
def _keys() -> dict[str, str]:
    return {key.casefold(): key for key in sorted(available_timezones())}


@cache
def _places() -> dict[str, str]:
    return {name.rpartition("/")[2].replace("_", " "): key for name, key in _keys().items()}


def _as_defined(definition: Component) -> tzinfo | None:
    lines = ["BEGIN:VTIMEZONE", "TZID:it"]
    for part in definition.parts:
        rules = (f"{name}:{x.value}" for name in _OF_A_DEFINITION for x in part.every(name))
        lines += [f"BEGIN:{part.kind}", *rules, f"END:{part.kind}"]
    with suppress(ValueError, TypeError, IndexError):
        zone = tzical(io.StringIO("\n".join([*lines, "END:VTIMEZONE"]))).get()
        if zone and _offsets(zone):
            return zone
    return None


def _described(name: str) -> Zones:
    """From a name for people, such as "(UTC-08:00) Pacific Time (US & Canada)" or "PST"."""
    stated = _OFFSET.search(name)
    offset = _offset(*stated.groups()) if stated else None
    words = _OFFSET.sub("", name).strip("() ")
    if offset is not None and not words and not name.startswith("("):
        return (timezone(offset),)
    if short := re.fullmatch(r"([aecmp])[sd]?t", words):
        words = _NORTH_AMERICAN[short[1]]
    for piece in re.split(r"[,;:()/]| - ", words):
        place = re.sub(r"( standard| daylight| summer)?( time)?( \d)?$", "", piece.strip())
        key = _WINDOWS.get(f"{place} standard time") or _places().get(place)
        if key and (offset is None or offset in _offsets(ZoneInfo(key))):
            return (ZoneInfo(key),)
    # Windows states a zone's winter offset, which leaves open whether its clocks change.
    zones = map(ZoneInfo, sorted(set(_WINDOWS.values())))
    return tuple(each for each in zones if min(_offsets(each)) == offset)


def _offset(sign: str, hours: str, minutes: str | None) -> timedelta:
    return timedelta(hours=int(hours), minutes=int(minutes or 0)) * (1 if sign == "+" else -1)


def _seasons(zone: tzinfo) -> list[datetime]:
    return [datetime(datetime.now(UTC).year, month, 15, tzinfo=zone) for month in (1, 7)]


def _offsets(zone: tzinfo) -> set[timedelta]:
    return {each.utcoffset() or timedelta() for each in _seasons(zone)}
