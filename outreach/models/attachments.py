from django.db import models
from django.db.models import Q
from django.utils import timezone

from outreach.models.messages import Message
from tenants.models import TenantOwned


class Attachment(TenantOwned):
    """Something that came with a text. The row is saved with the text, and a file follows."""

    class Kind(models.TextChoices):
        PHOTO = "photo"
        VOICE = "voice", "Voice note"
        PIN = "pin", "Location"
        OTHER = "other", "File"

    message = models.ForeignKey(Message, models.CASCADE, related_name="attachments")
    kind = models.CharField(max_length=8, choices=Kind)
    carrier_sid = models.CharField("Twilio SID", max_length=64, blank=True)
    # As its sender claimed.
    content_type = models.CharField(max_length=100, blank=True)
    file = models.FileField(upload_to="attachments/%Y/%m", blank=True)
    size = models.PositiveIntegerField(default=0)
    problem = models.CharField(max_length=200, blank=True)
    # A pin's latitude and longitude, and its name.
    position = models.CharField(max_length=40, blank=True)
    label = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    # When it is next worked on. None once the file is stored and heard, or given up on.
    due_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["tenant", "created_at"]),
            models.Index(fields=["due_at"], condition=~Q(due_at=None), name="attachments_due"),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()
