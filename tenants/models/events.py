from django.db import models
from django.db.models import Q
from django.utils import timezone

from tenants.models.base import TenantOwned


class Event(TenantOwned):
    """News for a higher app, saved in the transaction that made it true."""

    kind = models.CharField(max_length=64)
    payload = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    delivered_at = models.DateTimeField(null=True, blank=True)
    last_error = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["tenant"], condition=Q(delivered_at=None), name="events_pending")
        ]

    def __str__(self) -> str:
        return self.kind
