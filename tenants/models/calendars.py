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
    # Since when the sweep that follows Ori's events has been unable to read it.
    failing_since = models.DateTimeField(null=True, editable=False)
    # When it was last read with no caller waiting, and what was odd about its events.
    read_at = models.DateTimeField(null=True, editable=False)
    remarks = models.TextField(blank=True, default="", db_default="", editable=False)
    # The busy times of a link that is too slow to read during a call.
    copy = models.JSONField(null=True, editable=False)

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

    class Found(models.TextChoices):
        MOVED = "moved", "was moved"
        RESHAPED = "reshaped", "was made all-day or repeating"
        # The calendar says so itself. One that is only missing may be in a calendar since replaced.
        DELETED = "deleted", "was deleted"
        MISSING = "missing", "is missing"

    class Doubt(models.TextChoices):
        UNPROVEN = "unproven", "The calendar has no record of deleting it, and may be another one."
        SEVERAL = "several", "Several went at once, as if the calendar had been cleared."
        ELSEWHERE = "elsewhere", "It may have been moved to a colleague's calendar."
        COPIED = "copied", "A calendar has a copy of it. To move the visit, delete that first."
        NO_VISIT = "no_visit", "That is not the length of a visit."
        UNDER_WAY = "under_way", "The visit was already due or under way."
        PAST = "past", "That time has passed."
        OFF_HOURS = "off_hours", "That is outside their working hours."
        CLASH = "clash", "That time is taken."
        UNREADABLE = "unreadable", "A calendar that had to be checked could not be read."
        OLD = "old", "The change may be an old one."

    uid = models.UUIDField(default=uuid.uuid4, unique=True)
    calendar = models.ForeignKey(Calendar, models.CASCADE, related_name="events")
    appointment = models.OneToOneField(
        Appointment, models.SET_NULL, null=True, related_name="calendar_event"
    )
    created_at = models.DateTimeField(default=timezone.now)

    # False for one from a release that ignored outside changes, until it is seen unchanged.
    is_followed = models.BooleanField(default=True, db_default=False)
    # A point in the calendar's history at which it held this event.
    bookmark = models.TextField(blank=True, default="", db_default="")
    # How the calendar differs from the diary, since when, and why a person must decide.
    found = models.CharField(max_length=16, choices=Found, blank=True, default="", db_default="")
    found_starts_at = models.DateTimeField(null=True)
    found_ends_at = models.DateTimeField(null=True)
    found_at = models.DateTimeField(null=True)
    doubt = models.CharField(max_length=16, choices=Doubt, blank=True, default="", db_default="")

    def __str__(self) -> str:
        return self.uid.hex
