from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from tenants.models import TenantOwned


class Email(TenantOwned):
    """An email to the team, kept whether or not there is a mail server to take it."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        SENDING = "sending"
        UNSENT = "unsent"
        SENT = "sent"
        FAILED = "failed"

    to = ArrayField(models.EmailField(), default=list)
    subject = models.CharField(max_length=200)
    body = models.TextField()
    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    reason = models.CharField(max_length=300, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField("written", default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.subject
