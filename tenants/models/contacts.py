from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from tenants.models.base import TenantOwned
from tenants.models.fields import PhoneField


class Contact(TenantOwned):
    """One customer, however they get in touch."""

    name = models.CharField(max_length=200, blank=True)
    phone = PhoneField(blank=True, help_text="The number they asked to be called back on.")
    email = models.EmailField(blank=True)
    address = models.TextField(blank=True)
    # Any of "name", "phone" and "address": heard, and not borne out.
    unverified = ArrayField(
        models.CharField(max_length=16), default=list, db_default=[], editable=False
    )
    notes = models.TextField(blank=True)
    created_at = models.DateTimeField("first seen", default=timezone.now, editable=False)
    is_simulated = models.BooleanField("simulated", db_default=False, default=False, editable=False)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name or self.phone or "Unnamed contact"


class Identity(TenantOwned):
    """Something a channel vouches for, such as caller ID. A spoken number is never one."""

    class Kind(models.TextChoices):
        PHONE = "phone"
        WHATSAPP = "whatsapp", "WhatsApp"

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="identities")
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.PHONE)
    value = models.CharField(max_length=200)

    class Meta:
        verbose_name_plural = "identities"
        constraints = [
            models.UniqueConstraint(
                fields=["tenant", "kind", "value"], name="one_contact_per_identity"
            )
        ]

    def __str__(self) -> str:
        return self.value
