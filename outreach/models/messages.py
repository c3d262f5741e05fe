import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from outreach.models.threads import Channel, Thread
from tenants.models import Appointment, TenantOwned


class Message(TenantOwned):
    """A text in either direction, saved first and kept whatever becomes of it."""

    class Kind(models.TextChoices):
        NOTICE = "notice"
        REMINDER = "reminder"
        EMERGENCY = "emergency"
        INBOUND = "inbound"
        REPLY = "reply"
        HANDOVER = "handover"
        STAFF = "staff", "From a colleague"
        SERVICE = "service", "Answer to a keyword"
        FAREWELL = "farewell", "Opt-out acknowledgement"
        CAMPAIGN = "campaign"
        TEXT_BACK = "text_back", "To a caller who hung up"
        ON_THE_WAY = "on_the_way", "On the way"

    class Recipient(models.TextChoices):
        CALLER = "caller"
        DISPATCH = "dispatch"
        CUSTOMER = "customer"
        BUSINESS = "business"

    class Status(models.TextChoices):
        QUEUED = "queued"
        HELD = "held"
        SENDING = "sending"
        UNSENT = "unsent"
        BLOCKED = "blocked"
        UNCERTAIN = "uncertain"
        SENT = "sent"
        DELIVERED = "delivered"
        FAILED = "failed"
        WAITING = "waiting", "Waiting for a reply"
        RECEIVED = "received"

    # What counts as sent. An unsent text passed every rule, and lacked only a carrier.
    GONE = (Status.SENDING, Status.UNSENT, Status.UNCERTAIN, Status.SENT, Status.DELIVERED)

    key = models.CharField(max_length=255, editable=False)
    # Names the message in its status callback, which can arrive before Twilio's own id does.
    reference = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.NOTICE)
    recipient = models.CharField(max_length=16, choices=Recipient)
    channel = models.CharField(max_length=16, choices=Channel, default=Channel.SMS)
    to = models.CharField(max_length=160)
    body = models.TextField()
    appointment = models.ForeignKey(
        Appointment, models.SET_NULL, null=True, blank=True, related_name="texts"
    )
    thread = models.ForeignKey(
        Thread, models.CASCADE, null=True, blank=True, related_name="messages"
    )
    # The thread's epoch when Ori began to write this.
    epoch = models.PositiveIntegerField(default=0, editable=False)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    trace = models.JSONField(default=dict, blank=True)
    is_test = models.BooleanField("test", default=False, db_default=False, editable=False)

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
            models.Index(fields=["created_at"], condition=Q(status="waiting"), name="unanswered"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["tenant", "key", "recipient", "to"], name="one_message_per_key"
            )
        ]

    def __str__(self) -> str:
        return f"Text to {self.to}"
