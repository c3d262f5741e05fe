from django.db import models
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
