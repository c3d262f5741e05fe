"""What is known about a number. None of it points at a contact, so it outlives them all."""

from datetime import datetime

from django.conf import settings
from django.db import models
from django.utils import timezone

from tenants.models import TenantOwned
from tenants.models.fields import PhoneField


class Suppression(TenantOwned):
    """A number, or a WhatsApp id, that this business must not text or ring."""

    number = PhoneField(max_length=160)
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


class Consent(TenantOwned):
    """The business's proof that it may market to a number."""

    class Basis(models.TextChoices):
        EXPRESS = "express", "They agreed in so many words"
        PURCHASE = "purchase", "A purchase or contract (two years)"
        INQUIRY = "inquiry", "An inquiry (six months)"
        PUBLISHED = "published", "They publish the number (six months)"

    class Medium(models.TextChoices):
        TEXTS = "texts"
        CALLS = "calls"

    number = PhoneField()
    medium = models.CharField("covers", max_length=8, choices=Medium, default=Medium.TEXTS)
    basis = models.CharField(max_length=16, choices=Basis)
    evidence = models.TextField(help_text="What they said, signed or published.")
    source = models.CharField(max_length=500, blank=True, help_text="A link, form or file.")
    given_at = models.DateTimeField("given", default=timezone.now)
    expires_at = models.DateTimeField("expires", null=True, editable=False)

    class Meta:
        ordering = ["-given_at"]
        indexes = [models.Index(fields=["tenant", "number"])]

    def __str__(self) -> str:
        return f"{self.number}: {self.basis}"

    def has_ended(self, now: datetime) -> bool:
        return self.expires_at is not None and self.expires_at <= now


class Line(TenantOwned):
    class Kind(models.TextChoices):
        MOBILE = "mobile"
        VOIP = "voip", "VoIP"
        LANDLINE = "landline"
        UNKNOWN = "unknown"

    number = PhoneField()
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.UNKNOWN)
    looked_up_at = models.DateTimeField("looked up", null=True, blank=True)
    approved_at = models.DateTimeField("approved", null=True, blank=True)
    approved_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    class Meta:
        ordering = ["-id"]
        verbose_name = "line type"
        constraints = [models.UniqueConstraint(fields=["tenant", "number"], name="one_line_type")]

    def __str__(self) -> str:
        return self.number

    @property
    def awaits_approval(self) -> bool:
        return self.kind == self.Kind.UNKNOWN and self.approved_at is None
