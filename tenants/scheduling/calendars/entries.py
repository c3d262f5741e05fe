"""What Ori and an outside calendar say to each other, whatever kind it is."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from tenants.models import Appointment, CalendarEvent
from tenants.scheduling.slots import Span
from tenants.scheduling.unverified import FIELDS

# Following a moved event clears a mark and rewrites nothing, so any such line may be Ori's.
_MARKS = re.compile(rf"Unverified: (?:(?:{'|'.join(FIELDS)})(?:, )?)+")


class CalendarUnavailable(Exception):
    """A calendar gave no answer that can be trusted. The message is fit for an owner to read."""


class Busy(NamedTuple):
    uid: str
    span: Span


class Fate(NamedTuple):
    """What has become of one of Ori's events. One that is still a single visit has its span."""

    found: CalendarEvent.Found
    span: Span | None = None


@dataclass(frozen=True)
class Entry:
    uid: str
    span: Span
    summary: str
    location: str
    description: str

    @classmethod
    def of(cls, appointment: Appointment, *, uid: str) -> Self:
        details = {
            "Unverified": ", ".join(appointment.unverified),
            "Service": appointment.service,
            "Job": appointment.job,
            "Phone": appointment.phone or appointment.caller_number,
            "At the door": ", ".join(filter(None, [appointment.site_name, appointment.site_phone])),
            "Call-out fee accepted": appointment.fee,
            "Technician": appointment.technician.name,
        }
        title = ": ".join(filter(None, [appointment.name, " ".join(appointment.job.split())]))
        return cls(
            uid=uid,
            span=Span.utc(appointment.starts_at, appointment.ends_at),
            summary=("Urgent. " if appointment.urgent else "") + title[:120],
            location=appointment.address,
            description="\n".join(f"{label}: {text}" for label, text in details.items() if text),
        )

    def with_notes(self, notes: str) -> Self:
        """As it is written to a calendar, where the reference gives away a copy of it."""
        return replace(
            self, description=f"{self.description}\n{self._reference}\n\n{notes}".strip()
        )

    def notes_in(self, description: str) -> str:
        """What people added to this entry's description. A line that they reworded is theirs."""
        own = [" ".join(line.split()) for line in self.description.splitlines() if line.strip()]
        # Typing at the end continues the last line, which in older events is not the reference.
        last = [self._reference, *([] if self._reference in description else own[-1:])]
        notes: list[str] = []
        for line in description.splitlines():
            if (plain := " ".join(line.split())) in own:
                own.remove(plain)
            elif start := next((x for x in last if plain.startswith(x)), None):
                notes += filter(None, [plain.removeprefix(start).strip()])
            elif not _MARKS.fullmatch(plain):
                notes.append(line)
        return "\n".join(notes).strip()

    @property
    def _reference(self) -> str:
        return f"Ori reference: {self.uid}"
