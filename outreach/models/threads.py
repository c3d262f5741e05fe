"""One number's texts with a business, and the lead that they make."""

from datetime import datetime

from django.db import models
from django.utils import timezone

from tenants.models import Contact, TenantOwned

ASSISTANT = "assistant"


class Channel(models.TextChoices):
    SMS = "sms", "SMS"
    WHATSAPP = "whatsapp", "WhatsApp"


class Thread(TenantOwned):
    """Everything texted to and from one address, by SMS and WhatsApp alike."""

    # A number in E.164, or the id of a WhatsApp user who hides theirs.
    address = models.CharField(max_length=160)
    channel = models.CharField(max_length=16, choices=Channel, default=Channel.SMS)
    contact = models.ForeignKey(
        Contact, models.SET_NULL, null=True, blank=True, related_name="threads"
    )
    in_studio = models.BooleanField("played in the studio", default=False)
    is_test = models.BooleanField(
        "test", default=False, db_default=False, help_text="It books nothing and tells nobody."
    )

    responder = models.CharField(max_length=32, default=ASSISTANT)
    state = models.JSONField(default=dict, blank=True)
    drafting_until = models.DateTimeField(null=True, blank=True)

    # Rises whenever a person steps in, which bins whatever Ori wrote before then.
    epoch = models.PositiveIntegerField(default=0)
    silent_until = models.DateTimeField(null=True, blank=True)
    muted = models.BooleanField(default=False)
    paused = models.BooleanField("may have opted out", default=False)
    attention = models.CharField("needs a person", max_length=200, blank=True)

    active_at = models.DateTimeField("last text", default=timezone.now)
    last_heard_at = models.DateTimeField(null=True, blank=True)
    whatsapp_heard_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-active_at"]
        indexes = [models.Index(fields=["tenant", "-active_at"])]
        constraints = [
            models.UniqueConstraint(fields=["tenant", "address"], name="one_thread_per_address")
        ]

    def __str__(self) -> str:
        return self.name or self.address

    @property
    def name(self) -> str:
        return self.contact.name if self.contact else ""

    @property
    def number(self) -> str:
        return self.address if self.address.startswith("+") else ""

    @property
    def may_change_customer(self) -> bool:
        """A test changes the details and the opt-out only of someone who is made up."""
        return not self.is_test or bool(self.contact and self.contact.is_simulated)

    def is_silent(self, now: datetime) -> bool:
        """Whether the thread is a person's, so that Ori says nothing of its own."""
        return self.muted or self.paused or bool(self.silent_until and now < self.silent_until)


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
