"""Appointments and availability. The customer is told of each change, as from the console."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Status
from pydantic import Field, StrictBool

from tenants.api.errors import Error, Refusal, invalid
from tenants.api.inputs import Body, Day, Id, Moment, Phone, RealPhoneOrEmpty, StrictId, Text
from tenants.api.outputs import LocalTime, Record
from tenants.api.routes import Area, KeyedRequest, Routes
from tenants.api.schemas import AppointmentOut, Detail, Standing, TechnicianOut, appointments
from tenants.models import Appointment, Technician
from tenants.scheduling import booking, holds

router = Routes(Area.APPOINTMENTS)

ANY_FREE_TIME = "Take any free time, in opening hours or not, as a person in the console may."


class Availability(Record):
    time_zone: str
    job_minutes: int
    starts: list[LocalTime]


class BookingIn(Body):
    starts_at: Moment
    name: Text = Field(min_length=1, max_length=200, examples=["Dana Whitfield"])
    phone: RealPhoneOrEmpty = Field("", description="To call them on. It is never texted.")
    caller_number: RealPhoneOrEmpty = Field(
        "", description="It is texted about the booking, and may change it by phone."
    )
    address: Text = Field("", max_length=500)
    job: Text = Field("", max_length=2000)
    urgent: StrictBool = False
    technician_id: StrictId | None = None
    any_free_time: StrictBool = Field(False, description=ANY_FREE_TIME)


class ChangeIn(Body):
    starts_at: Moment | None = None
    name: Text | None = Field(None, min_length=1, max_length=200)
    phone: RealPhoneOrEmpty | None = None
    caller_number: RealPhoneOrEmpty | None = Field(
        None, description="Corrects where texts go. The link sent to the old number stops working."
    )
    address: Text | None = Field(None, max_length=500)
    job: Text | None = Field(None, max_length=2000)
    unverified: list[Detail] | None = Field(
        None, description="`[]` says that all are checked. Left out, a changed detail is checked."
    )
    any_free_time: StrictBool = Field(False, description=ANY_FREE_TIME)


@router.get("/availability", response={200: Availability, 503: Error})
def get_availability(request: KeyedRequest, day: Day | None = None) -> Availability:
    """The times that Ori would offer a caller now: on one day, or as far ahead as it books."""
    tenant = request.auth.tenant
    with _diary_refusals():
        starts = booking.open_slots(tenant, timezone.now())
    return Availability(
        time_zone=tenant.time_zone,
        job_minutes=tenant.job_minutes,
        starts=[start for start in starts if day in (None, start.date())],
    )


@router.get("/technicians", response=list[TechnicianOut])
def list_technicians(request: KeyedRequest) -> QuerySet[Technician]:
    return Technician.objects.all()


@router.get("/appointments", response=list[AppointmentOut])
def list_appointments(
    request: KeyedRequest,
    first_day: Day | None = None,
    last_day: Day | None = None,
    status: Standing | None = None,
    number: Phone | None = None,
) -> QuerySet[Appointment]:
    """Earliest first."""
    return appointments(first_day=first_day, last_day=last_day, status=status, number=number)


@router.post("/appointments", response={201: AppointmentOut, 503: Error})
def book_appointment(request: KeyedRequest, wanted: BookingIn) -> Status[Appointment]:
    """A time that is taken or not on offer is refused with `slot_taken`."""
    now, technician = timezone.now(), None
    _refuse_the_past(wanted.starts_at, now)
    if wanted.technician_id:
        technician = Technician.objects.filter(pk=wanted.technician_id).first()
        if technician is None or not technician.takes_bookings:
            raise invalid({"technician_id": "No such technician takes bookings."})
    with _diary_refusals():
        booked = booking.book(
            request.auth.tenant,
            **wanted.model_dump(exclude={"technician_id", "any_free_time"}),
            key=request.write_key,
            now=now,
            technician=technician,
            by_hand=wanted.any_free_time,
        )
    return Status(201, booked)


@router.get("/appointments/{appointment_id}", response=AppointmentOut)
def get_appointment(request: KeyedRequest, appointment_id: Id) -> Appointment:
    return get_object_or_404(appointments(), pk=appointment_id)


@router.patch("/appointments/{appointment_id}", response={200: AppointmentOut, 503: Error})
def change_appointment(request: KeyedRequest, appointment_id: Id, change: ChangeIn) -> Appointment:
    """Move it, or correct its details. The old time is kept until the new one is certain."""
    appointment, now = get_object_or_404(appointments(), pk=appointment_id), timezone.now()
    if change.starts_at and change.starts_at != appointment.starts_at:
        _refuse_the_past(change.starts_at, now)
    given = change.given()
    wanted = {
        field: given.get(field, getattr(appointment, field))
        for field in ("starts_at", *holds.DETAILS)
    }
    with _diary_refusals():
        return booking.amend(
            appointment,
            **wanted,
            now=now,
            unverified=change.unverified,
            caller_number=change.caller_number,
            by_hand=change.any_free_time,
        )


@router.post("/appointments/{appointment_id}/cancel", response=AppointmentOut)
def cancel_appointment(request: KeyedRequest, appointment_id: Id) -> Appointment:
    appointment = get_object_or_404(appointments(), pk=appointment_id)
    return booking.cancel(appointment, now=timezone.now())


def _refuse_the_past(starts_at: datetime, now: datetime) -> None:
    if starts_at < now:
        raise Refusal(409, "That time has passed.", code="slot_taken")


@contextmanager
def _diary_refusals() -> Iterator[None]:
    try:
        yield
    except booking.SlotTaken as error:
        raise Refusal(409, str(error), code="slot_taken") from error
    except booking.CalendarUnavailable as error:
        raise Refusal(503, str(error), code="calendar_unavailable") from error
