"""The parts of an iCalendar file that Ori reads, still as text.

icalendar's own parser builds every property of every event, which takes too long on years of
history, and gives up the whole file for one bad value.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ori.files.plaintext import Unreadable, decode

_NAMES = (
    "BEGIN|END|UID|SEQUENCE|SUMMARY|DTSTART|DTEND|DURATION|RRULE|EXRULE|RDATE|EXDATE|RECURRENCE-ID"
    "|DESCRIPTION|STATUS|TRANSP|ATTENDEE|FREEBUSY|TZID|TZOFFSETFROM|TZOFFSETTO"
    "|X-MICROSOFT-CDO-BUSYSTATUS|X-WR-TIMEZONE|X-WR-CALNAME|X-OWNER"
)
_FOLD = re.compile(r"\n[ \t]")
_LINE = re.compile(rf"\n({_NAMES}) *([;:].*)", re.I)
# Outlook's zone names hold a colon, which not every program quotes.
_BEFORE_A_DATE = re.compile(r'((?:[^"]|"[^"]*")*?): *(\d{4}-?\d\d-?\d\d.*)')
_BEFORE_A_VALUE = re.compile(r'((?:[^":]|"[^"]*")*+):(.*)')
_PARAMETER = re.compile(r'; *([\w-]+) *= *(?:"([^"]*)"|((?:\\.|[^;])*))')
_ESCAPE = re.compile(r"\\([\\,;nN])")
_TOP_LEVEL = {"VEVENT", "VTODO", "VJOURNAL", "VFREEBUSY", "VTIMEZONE", "VAVAILABILITY"}
_NESTED = {"VALARM", "STANDARD", "DAYLIGHT", "AVAILABLE", "VLOCATION", "VRESOURCE", "PARTICIPANT"}
CUT_SHORT = "The calendar is cut short."


class Property(NamedTuple):
    value: str
    parameters: dict[str, str]


@dataclass(eq=False, slots=True)
class Component:
    kind: str
    # Each line from the end of its name. Most are never looked at again.
    lines: dict[str, list[str]] = field(default_factory=dict)
    parts: list["Component"] = field(default_factory=list)

    def __contains__(self, name: str) -> bool:
        return name in self.lines

    def every(self, name: str) -> list[Property]:
        return [_property(line) for line in self.lines.get(name, ())]

    def first(self, name: str) -> Property:
        return _property(self.lines[name][0]) if name in self.lines else Property("", {})

    def word(self, name: str) -> str:
        return self.first(name).value.upper()

    def text(self, name: str) -> str:
        """As a person typed it."""
        parted = _BEFORE_A_VALUE.match(self.lines.get(name, [""])[0])
        return _ESCAPE.sub(lambda x: "\n" if x[1] in "nN" else x[1], parted[2]) if parted else ""

    def of_kind(self, kind: str) -> list["Component"]:
        return [each for each in self.parts if each.kind == kind]


def calendars_in(document: bytes) -> list[Component]:
    """Raises Unreadable unless it holds calendars, each to its end: half of one looks free."""
    calendars: list[Component] = []
    within: list[Component] = []
    text = _FOLD.sub("", re.sub(r"\n\n+", "\n", f"\n{decode(document).lstrip()}"))
    for line in _LINE.finditer(text):
        name, rest = line[1].upper(), line[2]
        if name == "BEGIN":
            _begin(rest[1:].strip().upper(), within, calendars)
        elif name == "END":
            kind, open_kinds = rest[1:].strip().upper(), [each.kind for each in within]
            if kind in open_kinds:
                del within[open_kinds.index(kind) :]
        elif within:
            within[-1].lines.setdefault(name, []).append(rest)
    if not calendars:
        raise Unreadable("That is not a calendar.")
    if within:
        raise Unreadable(CUT_SHORT)
    return calendars


def _begin(kind: str, within: list[Component], calendars: list[Component]) -> None:
    component = Component(kind)
    if kind == "VCALENDAR":
        if within:
            raise Unreadable(CUT_SHORT)
        calendars.append(component)
    elif not calendars or not (kind in _TOP_LEVEL or (within and kind in _NESTED)):
        return
    else:
        if kind in _TOP_LEVEL:  # Even if the last one never ended, or the calendar already has.
            within[:] = calendars[-1:]
        within[-1].parts.append(component)
    within.append(component)


def _property(line: str) -> Property:
    if line[0] == ":":
        return Property(line[1:].strip(), {})
    if not (parted := _BEFORE_A_DATE.match(line) or _BEFORE_A_VALUE.match(line)):
        return Property(line.rpartition(":")[2].strip(), {})
    parameters = {
        name.upper(): (quoted or bare).strip()
        for name, quoted, bare in _PARAMETER.findall(parted[1])
    }
    return Property(parted[2].strip(), parameters)
