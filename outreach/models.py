import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone

from tenants.models import Appointment, TenantOwned
from tenants.models.fields import PhoneField


class Message(TenantOwned):
    """A text, saved before it is sent and kept whatever becomes of it."""

    class Kind(models.TextChoices):
        NOTICE = "notice"
        REMINDER = "reminder"
        EMERGENCY = "emergency"

    class Recipient(models.TextChoices):
        CALLER = "caller"
        DISPATCH = "dispatch"

    class Status(models.TextChoices):
        QUEUED = "queued"
        SENDING = "sending"
        UNSENT = "unsent"
        BLOCKED = "blocked"
        UNCERTAIN = "uncertain"
        SENT = "sent"
        DELIVERED = "delivered"
        FAILED = "failed"

    key = models.CharField(max_length=255, editable=False)
    # Names the message in its status callback, which can arrive before Twilio's own id does.
    reference = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.NOTICE)
    recipient = models.CharField(max_length=16, choices=Recipient)
    to = PhoneField()
    body = models.TextField()
    appointment = models.ForeignKey(
        Appointment, models.SET_NULL, null=True, blank=True, related_name="texts"
    )

    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    reason = models.CharField(max_length=300, blank=True)
    carrier_sid = models.CharField("Twilio SID", max_length=64, blank=True)
    error_code = models.PositiveIntegerField("Twilio error", null=True, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField("written", default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    claimed_at = models.DateTimeField("last tried", null=True, blank=True)
    reviewed_at = models.DateTimeField("checked by a person", null=True, blank=True)

    class Meta:
        ordering = ["id"]
        verbose_name = "text"
        indexes = [
            models.Index(fields=["tenant", "-created_at"]),
            models.Index(fields=["to"], condition=Q(error_code__isnull=False), name="bounces"),
            models.Index(
                fields=["due_at"],
                condition=Q(status__in=["queued", "sending"]),
                name="messages_in_flight",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["tenant", "key", "recipient", "to"], name="one_message_per_key"
            )
        ]

    def __str__(self) -> str:
        return f"Text to {self.to}"


class Suppression(TenantOwned):
    """A number this business must not text. It points at no contact, so it outlives them all."""

    number = PhoneField()
    reason = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField("added", default=timezone.now, editable=False)

    class Meta:
        ordering = ["-created_at"]
        verbose_name = "opt-out"
        constraints = [
            models.UniqueConstraint(fields=["tenant", "number"], name="one_suppression_per_number")
        ]

    def __str__(self) -> str:
        return self.number
