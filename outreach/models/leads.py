from django.db import models
from django.utils import timezone

from outreach.models.threads import Thread
from tenants.models import TenantOwned


class Lead(TenantOwned):
    """Who wrote and what they wanted, whether or not they booked."""

    class Sheet(models.TextChoices):
        PENDING = "pending", "Not added"
        ADDED = "added"
        UNCERTAIN = "uncertain"

    thread = models.OneToOneField(Thread, models.CASCADE, related_name="lead")
    name = models.CharField(max_length=200, blank=True)
    email = models.EmailField(blank=True)
    summary = models.TextField(blank=True)
    booked_for = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField("first wrote", default=timezone.now)
    updated_at = models.DateTimeField("updated", default=timezone.now)
    sheet = models.CharField("Google Sheet", max_length=16, choices=Sheet, default=Sheet.PENDING)

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return self.name or self.thread.address
