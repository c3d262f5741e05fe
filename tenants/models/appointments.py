from django.contrib.postgres.constraints import ExclusionConstraint
from django.contrib.postgres.fields import ArrayField, DateTimeRangeField, RangeOperators
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from tenants.models.base import TenantOwned
from tenants.models.contacts import Contact
from tenants.models.fields import PhoneField


class Technician(TenantOwned):
    name = models.CharField(max_length=100)
    takes_bookings = models.BooleanField(
        default=True, help_text="Turn off to stop new bookings and keep the existing ones."
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class TimeRange(models.Func):
    function = "TSTZRANGE"
    output_field = DateTimeRangeField()


class Appointment(TenantOwned):
    class Status(models.TextChoices):
        HELD = "held", "Waiting for the calendar"
        BOOKED = "booked"
        CANCELLED = "cancelled"

    key = models.CharField(max_length=200, editable=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.BOOKED)
    technician = models.ForeignKey(Technician, models.RESTRICT, related_name="appointments")
    contact = models.ForeignKey(
        Contact, models.SET_NULL, null=True, blank=True, related_name="appointments"
    )
    starts_at = models.DateTimeField("starts")
    ends_at = models.DateTimeField("ends")
    # The end plus travel time. Stored, since an index cannot add an interval to a timestamp.
    free_at = models.DateTimeField(blank=True, editable=False, null=True)
    # Set on the short-lived hold that keeps a new time while an appointment is moved to it.
    moves = models.ForeignKey("self", models.CASCADE, null=True, editable=False, related_name="+")

    name = models.CharField(max_length=200)
    phone = PhoneField(blank=True, help_text="To call them on. It is never texted.")
    address = models.TextField(blank=True)
    job = models.TextField(blank=True)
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
                condition=~Q(status="cancelled"),
            ),
        ]

    def __str__(self) -> str:
        return self.name


class ChosenTime(TenantOwned):
    """A time that a call or a thread has chosen, and has still to say yes to."""

    # "call:ID" or "thread:ID".
    chooser = models.CharField(max_length=64)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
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
