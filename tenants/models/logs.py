"""What has happened: changes that people made, events to deliver, and daily summaries sent."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from tenants.models.base import TenantOwned


class Change(TenantOwned):
    """Who did what. It is kept in words, so that it outlives both the person and the row."""

    at = models.DateTimeField("when", default=timezone.now)
    who = models.CharField(max_length=200)
    what = models.TextField()
    kind = models.CharField(max_length=100)
    subject = models.CharField(max_length=200)
    # Which row that was, so that erasing a person finds theirs and not a namesake's.
    row = models.CharField(max_length=150, db_default="", db_index=True, editable=False)

    class Meta:
        ordering = ["-at", "-id"]
        indexes = [models.Index(fields=["tenant", "-at"])]

    def __str__(self) -> str:
        return f"{self.who}: {self.subject}"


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


class Summary(TenantOwned):
    """A day whose summary has been written. It outlasts the text, which erasure may take."""

    day = models.DateField()
    # Where the next one begins.
    until = models.DateTimeField()

    class Meta:
        ordering = ["day"]
        verbose_name_plural = "summaries"
        constraints = [models.UniqueConstraint(fields=["tenant", "day"], name="one_summary_a_day")]

    def __str__(self) -> str:
        return self.day.isoformat()
