"""Appointments as others see them."""

from datetime import date
from typing import Literal

from django.db.models import Q, QuerySet
from pydantic import Field

from tenants.api.inputs import narrowed
from tenants.api.outputs import LocalTime, Record
from tenants.models import Appointment

Standing = Literal["booked", "cancelled"]
Detail = Literal["name", "phone", "address", "time"]


class TechnicianOut(Record):
    id: int
    name: str
    takes_bookings: bool


class AppointmentOut(Record):
    id: int
    status: Standing
    starts_at: LocalTime
    ends_at: LocalTime
    technician: TechnicianOut
    name: str
    phone: str
    caller_number: str = Field(description="Where texts about it go.")
    address: str
    job: str
    unverified: list[Detail] = Field([], description="Heard on a call, and not borne out since.")
    urgent: bool
    booked_at: LocalTime
    is_simulated: bool = Field(description="Demo history.")


def appointments(
    *,
    first_day: date | None = None,
    last_day: date | None = None,
    status: Standing | None = None,
    number: str | None = None,
) -> QuerySet[Appointment]:
    """A hold is not an appointment yet, and may never be."""
    rows = Appointment.objects.exclude(status=Appointment.Status.HELD).select_related("technician")
    if number:
        rows = rows.filter(Q(phone=number) | Q(caller_number=number))
    return narrowed(
        rows, starts_at__date__gte=first_day, starts_at__date__lte=last_day, status=status
    )
