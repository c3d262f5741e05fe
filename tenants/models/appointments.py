from collections.abc import Iterable
from datetime import datetime, timedelta

from django.contrib.postgres.constraints import ExclusionConstraint
from django.contrib.postgres.fields import ArrayField, DateTimeRangeField, RangeOperators
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from ori.booking.hours import Shift, read_hours
from tenants.models.base import TenantOwned
from tenants.models.contacts import Contact
from tenants.models.fields import HoursField, PhoneField

# A visit this near counts as today's, on either side of midnight.
NEAR = timedelta(hours=3)


class Technician(TenantOwned):
    name = models.CharField(max_length=100)
    takes_bookings = models.BooleanField(
        default=True, help_text="Turn off to stop new bookings and keep the existing ones."
    )
    skills = ArrayField(
        models.CharField(max_length=50),
        default=list,
        blank=True,
        help_text="As your services name them, with commas between: gas, drains.",
    )
    hours = HoursField(
        blank=True, help_text="As Wed-Fri 08:00-17:00. Leave empty for all your opening hours."
    )
    days_off = ArrayField(
        models.DateField(),
        default=list,
        blank=True,
        help_text="One a line, as 5 July 2027, or 2027-07-05 to 2027-07-16.",
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        try:
            is_overnight = any(shift.is_overnight for shift in self.shifts)
        except ValueError:
            return  # The field says what is wrong.
        if is_overnight:
            raise ValidationError({"hours": "End each shift later than it starts."})

    @property
    def shifts(self) -> tuple[Shift, ...]:
        return read_hours(self.hours)

    def has(self, skills: Iterable[str]) -> bool:
        return {each.casefold() for each in skills} <= {each.casefold() for each in self.skills}


class TimeRange(models.Func):
    function = "TSTZRANGE"
    output_field = DateTimeRangeField()


class Appointment(TenantOwned):
    class Status(models.TextChoices):
        HELD = "held", "Waiting for the calendar"
        BOOKED = "booked"
        CANCELLED = "cancelled"
        TEST = "test", "Booked by a test call"

    class Progress(models.TextChoices):
        ON_THE_WAY = "on_the_way", "On the way"
        DONE = "done"
        NO_SHOW = "no_show", "No-show"

    key = models.CharField(max_length=200, editable=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.BOOKED)
    technician = models.ForeignKey(Technician, models.RESTRICT, related_name="appointments")
    contact = models.ForeignKey(
        Contact, models.SET_NULL, null=True, blank=True, related_name="appointments"
    )
    starts_at = models.DateTimeField("starts")
    ends_at = models.DateTimeField("ends")
    # The end of the arrival window that was promised, if one was.
    arrive_by = models.DateTimeField(null=True, editable=False)
    # The end plus travel time. Stored, since an index cannot add an interval to a timestamp.
    free_at = models.DateTimeField(blank=True, editable=False, null=True)
    # Set on the short-lived hold that keeps a new time while an appointment is moved to it.
    moves = models.ForeignKey("self", models.CASCADE, null=True, editable=False, related_name="+")

    name = models.CharField(max_length=200)
    phone = PhoneField(blank=True, help_text="To call them on. It is never texted.")
    address = models.TextField(blank=True)
    job = models.TextField(blank=True)
    # As they were at the time of booking, whatever has become of the service since.
    service = models.CharField(
        max_length=100, blank=True, default="", db_default="", editable=False
    )
    skills = ArrayField(
        models.CharField(max_length=50), default=list, db_default=[], editable=False
    )
    fee = models.CharField(
        "call-out fee accepted",
        max_length=20,
        blank=True,
        default="",
        db_default="",
        editable=False,
    )
    site_name = models.CharField(
        "at the door", max_length=200, blank=True, default="", db_default=""
    )
    site_phone = PhoneField("their number", blank=True, default="", db_default="")
    progress = models.CharField(
        max_length=16, choices=Progress, blank=True, default="", db_default="", editable=False
    )
    # Any of "name", "phone", "address" and "time": heard, and not borne out.
    unverified = ArrayField(
        models.CharField(max_length=16), default=list, db_default=[], editable=False
    )
    urgent = models.BooleanField(default=False)
    caller_number = PhoneField(
        "texts go to",
        blank=True,
        help_text="The number they called from. Only this caller can move or cancel by phone.",
    )

    # Raised when the number is corrected, which ends the link that the wrong one was sent.
    link_version = models.PositiveSmallIntegerField(default=0, db_default=0, editable=False)

    booked_at = models.DateTimeField(default=timezone.now, editable=False)
    reminded_at = models.DateTimeField(null=True, editable=False)
    is_simulated = models.BooleanField("simulated", db_default=False, default=False, editable=False)

    class Meta:
        ordering = ["starts_at", "id"]
        indexes = [
            models.Index(fields=["tenant", "starts_at"]),
            models.Index(fields=["tenant", "caller_number"]),
            models.Index(fields=["booked_at"], condition=Q(status="held"), name="holds"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["tenant", "key"], name="one_appointment_per_key"),
            models.CheckConstraint(
                condition=Q(ends_at__gt=F("starts_at")), name="appointment_ends_after_start"
            ),
            ExclusionConstraint(
                name="no_double_booking",
                expressions=[
                    ("technician", RangeOperators.EQUAL),
                    (
                        TimeRange("starts_at", Coalesce("free_at", "ends_at")),
                        RangeOperators.OVERLAPS,
                    ),
                    (
                        Coalesce("moves", "id", output_field=models.BigIntegerField()),
                        RangeOperators.NOT_EQUAL,
                    ),
                ],
                condition=Q(status__in=["held", "booked"]),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_finished(self) -> bool:
        return self.progress in (self.Progress.DONE, self.Progress.NO_SHOW)

    def may_set_out(self, now: datetime | None = None) -> bool:
        """Whether "on the way" could be true of it."""
        now, zone = now or timezone.now(), self.tenant.zone
        is_today = self.starts_at.astimezone(zone).date() == now.astimezone(zone).date()
        return not self.tenant.at_premises and (is_today or abs(self.starts_at - now) <= NEAR)


class ChosenTime(TenantOwned):
    """A time that a call or a thread has chosen, and has still to say yes to."""

    # "call:ID" or "thread:ID".
    chooser = models.CharField(max_length=64)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    skills = ArrayField(models.CharField(max_length=50), default=list)
    moves = models.ForeignKey(Appointment, models.CASCADE, null=True, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tenant", "chooser"], name="one_choice")]

    def __str__(self) -> str:
        return self.chooser


class BlockedTime(TenantOwned):
    technician = models.ForeignKey(
        Technician, models.CASCADE, null=True, blank=True, help_text="Leave empty for everyone."
    )
    starts_at = models.DateTimeField("from")
    ends_at = models.DateTimeField("until")
    reason = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["starts_at"]
        verbose_name_plural = "blocked time"
        constraints = [
            models.CheckConstraint(
                condition=Q(ends_at__gt=F("starts_at")),
                name="block_ends_after_start",
                violation_error_message="The end must come after the start.",
            )
        ]

    def __str__(self) -> str:
        return self.reason or "Blocked time"
