"""When an iCalendar is busy. It runs confined, since a rule can repeat without end.

An event that cannot be read exactly takes up all the time that it may cover, and is remarked on.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from icalendar import vDuration

from ori.files.plaintext import Unreadable
from tenants.scheduling.calendars.components import Component, Property, calendars_in
from tenants.scheduling.calendars.moments import Clock, Moment, Zones, instants, on_the_wall
from tenants.scheduling.calendars.repeats import DAY, Rule
from tenants.scheduling.slots import Span

# More than any two zones are apart.
_ANY_ZONE = 2 * DAY
_LONGEST = 365 * 500 * DAY
_NO_TIME = timedelta()


@dataclass
class Reading:
    # Each with its event's UID.
    busy: list[tuple[str, Span]] = field(default_factory=list)
    # For the calendar's owner. They quote no title, so they may be stored.
    remarks: list[str] = field(default_factory=list)


def instant(when: date, zone: tzinfo) -> datetime:
    moment = when if isinstance(when, datetime) else datetime.combine(when, time())
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def busy_occurrences(
    documents: Sequence[bytes], window: Span, zone: tzinfo, owners: Collection[str] = ()
) -> Reading:
    """`owners` are the email addresses whose declining an invitation frees its time."""
    readers = [
        _Reader(calendar, Span(*window), zone, owners)
        for document in documents
        for calendar in calendars_in(document)
    ]
    busy = {each for reader in readers for each in reader.busy()}
    if any(x.has_lost_one for x in readers) and not any(x.has_placed_one for x in readers):
        raise Unreadable("None of the calendar's dates could be read.")
    remarks = dict.fromkeys(each for reader in readers for each in reader.remarks)
    return Reading(sorted(busy, key=lambda each: each[::-1]), list(remarks))


def only_occurrence(document: bytes, zone: tzinfo) -> tuple[bool, Span | None]:
    """Whether its event is cancelled, and when that falls, unless it is all-day or repeats."""
    [calendar] = calendars_in(document)
    event, *others = calendar.of_kind("VEVENT")
    if others or "RRULE" in event or "RDATE" in event:
        return False, None
    timing = _timing(event, Clock(calendar, zone))
    is_cancelled = event.word("STATUS") == "CANCELLED"
    if not timing or timing.start.is_date or timing.doubt or len(timing.zones) > 1:
        return is_cancelled, None
    return is_cancelled, timing.at(timing.start.wall)


@dataclass(frozen=True)
class _Timing:
    start: Moment
    zones: Zones
    # Its length is so much by the clock on the wall, and then so much that really passes.
    by_the_wall: timedelta = _NO_TIME
    elapsed: timedelta = _NO_TIME
    doubt: str = ""

    @property
    def length(self) -> timedelta:
        return self.by_the_wall + self.elapsed

    def at(self, wall: datetime) -> Span:
        start = min(instants(wall, self.zones))
        end = max(instants(wall + self.by_the_wall, self.zones)) + self.elapsed
        # An event in the hour that the clocks skip would end before it began.
        return Span(start, end if end > start else start + self.length)


def _timing(event: Component, clock: Clock, series: _Timing | None = None) -> _Timing | None:
    """None if it gives no day at all. A changed occurrence takes what it lacks from its series."""
    start = clock.moment(event.first("DTSTART")) or clock.moment(event.first("RECURRENCE-ID"))
    end = clock.moment(event.first("DTEND"))
    duration = _duration(event.word("DURATION"))
    if start and not start.is_rough:
        if end and not end.is_rough:
            return _between(start, end, clock)
        if duration is not None:
            return _lasting(start, duration, clock)
        if not (event.word("DTEND") or event.word("DURATION")):
            if series and series.start.is_date == start.is_date:
                return replace(series, start=start, zones=clock.zones_of(start))
            return _lasting(start, _NO_TIME, clock)
    elif end and duration and not end.is_rough:
        return _lasting(end._replace(wall=end.wall - duration), duration, clock)
    if not (known := [each for each in (start, end) if each]):
        return None
    # From its start, or else that day's, to the end of its last day.
    first = start or known[0]._replace(wall=_midnight(known[0].wall - DAY * known[0].is_date))
    length = _midnight(max(x.wall for x in known)) + DAY - first.wall + (duration or _NO_TIME)
    return _Timing(first, clock.zones_of(first), length, doubt="a start or end that cannot be read")


def _between(start: Moment, end: Moment, clock: Clock) -> _Timing:
    zones = clock.zones_of(start)
    if end.zones and end.zones != zones and not start.is_date:
        length = max(instants(end.wall, end.zones)) - max(instants(start.wall, zones))
        timing = _Timing(start, zones, elapsed=length)
    else:
        timing = _Timing(start, zones, length := end.wall - start.wall)
    if start.is_date and not length:
        return _Timing(start, zones, DAY)
    if length >= _NO_TIME:
        return timing
    # The two were swapped, or it runs past midnight and was given one date, as "22:00 to 2:00".
    if _NO_TIME < DAY + length <= DAY / 2 or (end.is_date and -length < DAY):
        return _Timing(start, zones, DAY + length, doubt="an end before its start")
    swapped = start._replace(wall=start.wall + length)
    return _Timing(swapped, zones, DAY * start.is_date - length, doubt="an end before its start")


def _lasting(start: Moment, duration: timedelta, clock: Clock) -> _Timing:
    if duration < _NO_TIME:
        return _between(start, start._replace(wall=start.wall + duration), clock)
    duration = duration or DAY * start.is_date
    return _Timing(start, clock.zones_of(start), DAY * duration.days, duration % DAY)


def _duration(text: str) -> timedelta | None:
    if not re.search(r"\d", text):
        return None
    try:
        duration: timedelta = vDuration.from_ical(text)  # type: ignore[no-untyped-call]
    except (ValueError, OverflowError):
        return None
    return max(min(duration, _LONGEST), -_LONGEST)


def _midnight(wall: datetime) -> datetime:
    return datetime.combine(wall, time())


def _address(text: str) -> str:
    return text.casefold().removeprefix("mailto:")


def _revision(event: Component) -> int:
    number = re.match(r"[0-9]{1,12}", event.word("SEQUENCE"))
    return int(number[0]) if number else 0


def _latest(events: Iterable[Component]) -> list[Component]:
    """Without those that a later revision replaces. Events that merely share a UID all stay."""
    revisions: defaultdict[tuple[str, str], list[tuple[int, Component]]] = defaultdict(list)
    for n, event in enumerate(events):
        key = event.first("UID").value or f"\n{n}", event.word("RECURRENCE-ID")
        revisions[key].append((_revision(event), event))
    newest = {key: max(number for number, _ in each) for key, each in revisions.items()}
    return [x for key, each in revisions.items() for number, x in each if number == newest[key]]


class _Reader:
    """Reads one VCALENDAR."""

    def __init__(
        self, calendar: Component, window: Span, zone: tzinfo, owners: Collection[str]
    ) -> None:
        self.calendar, self.window, self.clock = calendar, window, Clock(calendar, zone)
        self.first, self.last = (on_the_wall(each, UTC) for each in window.padded(_ANY_ZONE))
        # Google names a person's own calendar by their address.
        named = (calendar.first(each).value for each in ("X-WR-CALNAME", "X-OWNER"))
        self.owners = {_address(each) for each in (*owners, *named) if "@" in each}
        self.remarks: list[str] = []
        self.has_placed_one = self.has_lost_one = False

    def busy(self) -> Iterator[tuple[str, Span]]:
        for uid, span in self._spans():
            if span.overlaps(self.window) or span.start == self.window.start:
                yield uid, span

    def _spans(self) -> Iterator[tuple[str, Span]]:
        events = self.calendar.of_kind("VEVENT")
        for part in self.calendar.of_kind("VFREEBUSY"):
            if "SUMMARY" in part and "FREEBUSY" not in part:  # An event with its details hidden.
                events.append(part)
            else:
                yield from (("", span) for span in self._published(part))
        for part in self.calendar.of_kind("VAVAILABILITY"):
            yield from (("", span) for span in self._unavailable(part))
        yield from self._events(events)

    def _events(self, events: list[Component]) -> Iterator[tuple[str, Span]]:
        by_uid = defaultdict(list)
        for event in _latest(events):
            by_uid[event.first("UID").value].append(event)
        for uid, family in by_uid.items():
            changes = [each for each in family if each.word("RECURRENCE-ID")]
            timing = None
            for event in (each for each in family if not each.word("RECURRENCE-ID")):
                if timing := self._timing(event):
                    spans = self._series(event, timing, changes if uid else [])
                    yield from ((uid, span) for span in spans)
                    changes = [x for x in changes if not self._deleted_since(x, event, timing)]
            # A changed occurrence stands by itself, as when only that one was shared.
            for change in changes:
                if not self._is_free(change) and (own := self._timing(change, timing)):
                    yield from ((uid, span) for span in self._at(own, own.start.wall))

    def _deleted_since(self, change: Component, event: Component, timing: _Timing) -> bool:
        """Some programs exclude whatever they move, so only a later exclusion deletes it."""
        if _revision(event) <= _revision(change):
            return False
        excluded = {key for each in event.every("EXDATE") for key in self._keys(each, timing)}
        return not excluded.isdisjoint(self._keys(change.first("RECURRENCE-ID"), timing))

    def _timing(self, event: Component, series: _Timing | None = None) -> _Timing | None:
        timing = _timing(event, self.clock, series)
        self.has_placed_one |= bool(timing)
        if not (timing or self._is_free(event)):
            self._lose(event.first("DTSTART").value)
        return timing

    def _lose(self, written: str) -> None:
        self.has_lost_one |= bool(written)
        cause = f"its start, “{written[:30]}”, is not a date" if written else "it has no start"
        self.remarks.append(f"An event blocks no time, since {cause}.")

    def _is_free(self, event: Component) -> bool:
        if event.word("STATUS") in ("CANCELLED", "CANCELED"):
            return True
        answers = {
            guest.parameters.get("PARTSTAT", "").upper()
            for guest in (event.every("ATTENDEE") if self.owners and self._declines(event) else ())
            if {_address(guest.value), _address(guest.parameters.get("EMAIL", ""))} & self.owners
        }
        # Outlook says it twice, and where the two differ the time is taken.
        shown = {event.word("TRANSP"), event.word("X-MICROSOFT-CDO-BUSYSTATUS")} - {""}
        is_marked_free = shown and shown <= {"TRANSPARENT", "FREE", "WORKINGELSEWHERE"}
        return answers == {"DECLINED"} or bool(is_marked_free and shown != {"WORKINGELSEWHERE"})

    @staticmethod
    def _declines(event: Component) -> bool:
        """Whether anyone may have. It saves parsing years of guest lists."""
        return any("DECLINED" in line.upper() for line in event.lines.get("ATTENDEE", ()))

    def _at(self, timing: _Timing, wall: datetime) -> Iterator[Span]:
        if wall > self.last or wall + timing.length < self.first:
            return
        span, doubt = timing.at(wall), timing.doubt
        if len(set(instants(wall, timing.zones))) > 1:
            doubt = doubt or "a time zone that is not clear"
        if doubt and span.overlaps(self.window):
            day = timing.start.wall.date()
            self.remarks.append(f"An event of {day} has {doubt}, and blocks all that it may cover.")
        yield span

    def _series(
        self, event: Component, timing: _Timing, changes: list[Component]
    ) -> Iterator[Span]:
        if not (changes or "RRULE" in event or "RDATE" in event or "EXDATE" in event):
            if timing.start.wall + timing.length >= self.first and not self._is_free(event):
                yield from self._at(timing, timing.start.wall)
            return
        if timing.zones == (UTC,) and (own := self.clock.own):
            # It keeps its hour in the calendar's own zone when the clocks change.
            wall = on_the_wall(timing.start.wall.replace(tzinfo=UTC), own)
            timing = replace(timing, start=Moment(wall, (own,)), zones=(own,))
        left_out = [*event.every("EXDATE"), *(each.first("RECURRENCE-ID") for each in changes)]
        gone = {key for each in left_out for key in self._keys(each, timing)}
        # Each stretch runs from one "this and all later" change to the next.
        stretches = [(None, _NO_TIME, event, timing), *self._later_changes(changes, timing)]
        ends = [*(each[0] for each in stretches[1:]), None]
        for (since, shift, source, its), until in zip(stretches, ends, strict=True):
            if self._is_free(source):
                continue
            for wall, each in self._starts(event, timing, its, shift):
                is_in_stretch = (since or wall) <= wall and not (until and wall >= until)
                if is_in_stretch and not {wall, wall.date()} & gone:
                    yield from self._at(each, wall + shift)

    def _later_changes(
        self, changes: list[Component], series: _Timing
    ) -> list[tuple[datetime | None, timedelta, Component, _Timing]]:
        found: list[tuple[datetime | None, timedelta, Component, _Timing]] = []
        for change in changes:
            replaced = change.first("RECURRENCE-ID")
            if replaced.parameters.get("RANGE", "").upper() == "THISANDFUTURE" and (
                (was := self.clock.moment(replaced))
                and (now := _timing(change, self.clock, series))
            ):
                since, start = (_in_series(each, series) for each in (was, now.start))
                found.append((since, start - since, change, replace(now, zones=series.zones)))
        return sorted(found, key=lambda each: each[0] or self.first)

    def _keys(self, given: Property, series: _Timing) -> Iterator[date]:
        """The times or whole days that a property names, by the series' own clock."""
        for text in given.value.split(","):
            if (moment := self.clock.moment(given, text)) and not moment.is_rough:
                wall = _in_series(moment, series)
                if series.start.is_date and moment.wall.time() == time():
                    wall = moment.wall
                yield wall.date() if moment.is_date or series.start.is_date else wall

    def _starts(
        self, event: Component, series: _Timing, timing: _Timing, shift: timedelta
    ) -> Iterator[tuple[datetime, _Timing]]:
        """Each start that may matter once it is shifted, and how long that one lasts."""
        first = max(self.first - shift - min(timing.length, _LONGEST), series.start.wall)
        last = self.last - shift
        exceptions: set[datetime] = set()
        for rule in self._rules(event, "EXRULE", series):
            walls = rule.between(first, last)
            exceptions.update(() if rule.is_doubtful else walls)
        rules = self._rules(event, "RRULE", series)
        if not any(rule.unbroken_until(last) for rule in rules):
            yield series.start.wall, timing
        for rule in rules:
            if end := rule.unbroken_until(last):
                length = timing.by_the_wall + max(end - rule.start, _NO_TIME)
                yield rule.start, replace(timing, by_the_wall=length, doubt="too many repeats")
                continue
            walls = rule.between(first, last)
            doubt = "a way of repeating that cannot be read" if rule.is_doubtful else timing.doubt
            each = replace(timing, doubt=doubt)
            yield from ((wall, each) for wall in walls if wall not in exceptions)
        for given in event.every("RDATE"):
            for extra in self._periods(given):
                if extra.start.is_date and not series.start.is_date:
                    yield datetime.combine(extra.start.wall, series.start.wall.time()), timing
                else:
                    lasts = replace(extra, zones=series.zones) if "/" in given.value else timing
                    yield _in_series(extra.start, series), lasts

    @staticmethod
    def _rules(event: Component, name: str, series: _Timing) -> list[Rule]:
        return [Rule(x.value, series.start, series.zones) for x in event.every(name) if x.value]

    def _periods(self, given: Property) -> Iterator[_Timing]:
        """Each "start", "start/end" or "start/duration" in a list."""
        zone = f';TZID="{given.parameters.get("TZID", "")}"'
        for text in filter(None, map(str.strip, given.value.split(","))):
            start, _, rest = text.partition("/")
            ending = "DURATION" if "P" in rest.upper() else "DTEND"
            lines = {"DTSTART": [f"{zone}:{start}"], ending: [f"{zone}:{rest}"]}
            if timing := self._timing(Component("VEVENT", lines)):
                yield timing

    def _published(self, part: Component) -> Iterator[Span]:
        for given in part.every("FREEBUSY"):
            if given.parameters.get("FBTYPE", "").upper() != "FREE":
                for each in self._periods(given):
                    yield from self._at(each, each.start.wall)
        end = self.clock.moment(part.first("DTEND"))
        if end and end.wall < self.last - 2 * _ANY_ZONE and len(self.calendar.parts) == 1:
            self.remarks.append(f"It tells of no busy times after {end.wall.date()}.")

    def _unavailable(self, part: Component) -> Iterator[Span]:
        """RFC 7953: all of its range but the times that it lists as available."""
        start, end = self.window
        if since := self.clock.moment(part.first("DTSTART")):
            start = min(instants(since.wall, self.clock.zones_of(since)))
        if until := self.clock.moment(part.first("DTEND")):
            end = max(instants(until.wall, self.clock.zones_of(until)))
        available = sorted(span for _, span in self._events(part.of_kind("AVAILABLE")))
        for each in (*available, Span(end, end)):
            if start < min(each.start, end):
                yield Span(start, min(each.start, end))
            start = max(start, each.end)


def _in_series(moment: Moment, series: _Timing) -> datetime:
    """What the series' own clock shows at that moment."""
    if not moment.zones or series.zones == moment.zones:
        return moment.wall
    return on_the_wall(instants(moment.wall, moment.zones)[0], series.zones[0])
