import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone

from tenants.models.appointments import Appointment, Technician
from tenants.models.base import TenantOwned
from tenants.models.fields import EncryptedTextField


class Calendar(TenantOwned):
    """A technician's calendar outside Ori."""

    class Kind(models.TextChoices):
        GOOGLE = "google", "Google Calendar"
        CALDAV = "caldav", "CalDAV"
        ICS = "ics", "Private ICS link (read only)"

    technician = models.ForeignKey(Technician, models.CASCADE, related_name="calendars")
    kind = models.CharField(max_length=8, choices=Kind)
    address = models.CharField(
        max_length=500,
        blank=True,
        help_text="Google: the calendar ID. CalDAV: the calendar's URL. ICS: leave empty.",
    )
    username = models.CharField(max_length=200, blank=True, help_text="CalDAV only.")
    secret = EncryptedTextField(
        blank=True,
        help_text="Google: the service account's JSON key. CalDAV: the password. ICS: the link.",
    )
    last_error = models.CharField(max_length=300, blank=True, editable=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["technician"],
                condition=~Q(kind="ics"),
                name="one_calendar_takes_bookings",
                violation_error_message="This technician already has a calendar for bookings.",
            )
        ]

    def __str__(self) -> str:
        return f"{self.technician}: {self.get_kind_display()}"


class CalendarEvent(TenantOwned):
    """An outside event, noted before it is written. With no appointment, it awaits removal."""

    uid = models.UUIDField(default=uuid.uuid4, unique=True)
    calendar = models.ForeignKey(Calendar, models.CASCADE, related_name="events")
    appointment = models.OneToOneField(
        Appointment, models.SET_NULL, null=True, related_name="calendar_event"
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.uid.hex
