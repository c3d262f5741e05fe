import uuid

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from tenants.models.base import TenantOwned
from tenants.models.business import between


class Area(models.TextChoices):
    """What a key may be given, to read or to write."""

    CALLS = "calls", "Calls and transcripts"
    APPOINTMENTS = "appointments", "Appointments and availability"
    TEXTS = "texts", "Threads, sending and opt-outs"
    PROSPECTS = "prospects", "Prospects and campaigns"
    LOADS = "loads", "Loads and quotes"
    KNOWLEDGE = "knowledge", "Documents, search and answers"
    PAPERS = "papers", "Papers and their reports"


def scope_name(area: Area, *, writes: bool) -> str:
    return f"{area.value}:{'write' if writes else 'read'}"


class ApiKey(TenantOwned):
    """Only the key's digest is kept, so it is shown once."""

    name = models.CharField(max_length=100, help_text="What will use it.")
    prefix = models.CharField("starts with", max_length=12, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    scopes = ArrayField(models.CharField(max_length=32), default=list, editable=False)
    per_minute = models.PositiveSmallIntegerField(
        "requests a minute", default=600, validators=between(1, 6000)
    )
    created_at = models.DateTimeField("created", default=timezone.now, editable=False)
    used_at = models.DateTimeField("last used", null=True, editable=False)
    revoked_at = models.DateTimeField("revoked", null=True, editable=False)

    class Meta:
        ordering = ["-created_at"]
        verbose_name = "API key"

    def __str__(self) -> str:
        return self.name

    def may(self, area: Area, *, writes: bool = False) -> bool:
        """Whoever may write may also read."""
        return any(scope_name(area, writes=each) in self.scopes for each in (writes, True))


class ApiWrite(TenantOwned):
    """A request made with an Idempotency-Key, and the answer to give if it is repeated."""

    idempotency_key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64)
    reference = models.UUIDField(default=uuid.uuid4, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    # Set until there is an answer worth repeating.
    running_until = models.DateTimeField(null=True)
    status = models.PositiveSmallIntegerField(null=True)
    response = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["created_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["tenant", "idempotency_key"], name="one_write_per_idempotency_key"
            )
        ]

    def __str__(self) -> str:
        return self.idempotency_key
