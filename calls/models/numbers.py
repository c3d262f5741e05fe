from django.db import models

from tenants.models import TenantOwned


class Bookmark(TenantOwned):
    """How far Ori has compared one of Twilio's logs for a number with its own records."""

    class Log(models.TextChoices):
        CALLS = "calls"
        TEXTS = "texts"

    log = models.CharField(max_length=8, choices=Log)
    # A number of the business's, with "whatsapp:" before it for a WhatsApp sender.
    line = models.CharField(max_length=32)
    # What came earlier is from before Ori had the number.
    begun_at = models.DateTimeField()
    read_to = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tenant", "log", "line"], name="one_bookmark")
        ]

    def __str__(self) -> str:
        return f"{self.get_log_display()} to {self.line}"
