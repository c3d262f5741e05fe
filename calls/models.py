import uuid

from django.db import models
from django.utils import timezone

from calls.reception.outcomes import Disposition
from tenants.models import TenantOwned


class Call(TenantOwned):
    class Channel(models.TextChoices):
        PHONE = "phone"
        BROWSER = "browser"
        TYPED = "typed"
        SIMULATED = "simulated"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    channel = models.CharField(max_length=16, choices=Channel)
    carrier_sid = models.CharField(max_length=64, blank=True)
    caller_number = models.CharField(max_length=16, blank=True, help_text="Empty when withheld.")
    dialled_number = models.CharField(max_length=16, blank=True)
    forwarded_from = models.CharField(max_length=16, blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    disposition = models.CharField(
        max_length=16, blank=True, choices=[(each.value, each.title()) for each in Disposition]
    )
    result = models.JSONField(default=dict, blank=True, help_text="What the call has collected.")
    state = models.JSONField(default=dict, editable=False)

    class Meta:
        ordering = ["-started_at"]
        indexes = [models.Index(fields=["tenant", "-started_at"])]

    def __str__(self) -> str:
        return f"Call from {self.caller_number or 'a withheld number'}"


class Turn(TenantOwned):
    """One step of a call's dialogue: what happened, the rule that fired and what Ori said."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="turns")
    at = models.DateTimeField()
    event = models.JSONField(help_text="The dialogue's input, from which the call replays.")
    rule = models.CharField(max_length=64)
    heard = models.TextField(blank=True)
    said = models.TextField(blank=True)
    interrupted = models.BooleanField(default=False)
    latency_ms = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.rule
