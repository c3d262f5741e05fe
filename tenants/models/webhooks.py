import base64
import secrets
import uuid

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone

from tenants.models.base import TenantOwned
from tenants.models.fields import EncryptedTextField


class Topic(models.TextChoices):
    CALL_FINISHED = "call.finished", "A call has finished"
    BOOKED = "appointment.booked", "An appointment is booked"
    CHANGED = "appointment.changed", "An appointment is moved or changed"
    CANCELLED = "appointment.cancelled", "An appointment is cancelled"
    HANDOVER = "handover.requested", "A call or a text thread is handed to a person"
    RATE_AGREED = "rate.agreed", "A transporter has agreed a rate"


def new_signing_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


class Webhook(TenantOwned):
    """An address of the business's own, to which Ori posts its news."""

    url = models.CharField("address", max_length=500)
    topics = ArrayField(models.CharField(max_length=32, choices=Topic))
    is_active = models.BooleanField(
        "on", default=True, help_text="While it is off, nothing new is sent or saved for it."
    )
    secret = EncryptedTextField(default=new_signing_secret, editable=False)
    created_at = models.DateTimeField("created", default=timezone.now, editable=False)
    # One post at a time, so that a slow receiver never holds more than one worker.
    busy_until = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        """Without the path, which at many receivers is itself a secret."""
        return self.url.partition("://")[2].partition("/")[0].partition("?")[0].rpartition("@")[2]


class WebhookDelivery(TenantOwned):
    class Status(models.TextChoices):
        WAITING = "waiting"
        DELIVERED = "delivered"
        FAILED = "failed"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    # The same on every attempt, so that the receiver can drop repeats.
    reference = models.UUIDField("id", default=uuid.uuid4, editable=False)
    topic = models.CharField(max_length=32)
    body = models.TextField()
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    outcome = models.CharField("last answer", max_length=300, blank=True)
    created_at = models.DateTimeField("made", default=timezone.now)
    tried_at = models.DateTimeField("last tried", null=True)
    due_at = models.DateTimeField("next try", null=True, default=timezone.now)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "webhook deliveries"
        indexes = [
            models.Index(fields=["due_at"], condition=Q(status="waiting"), name="deliveries_due")
        ]

    def __str__(self) -> str:
        return f"{self.topic} to {self.webhook}"
