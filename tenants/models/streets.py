from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from tenants.models.base import TenantOwned


class Street(TenantOwned):
    """One street of the business's address list. A sandbox reads those of its original."""

    # As `find_address` writes it: "Dundas Street West".
    name = models.CharField(max_length=100)
    town = models.CharField(max_length=100, blank=True)
    # Such as "12" and "12A". Empty when the list does not say.
    numbers = ArrayField(models.CharField(max_length=12), default=list, blank=True)

    class Meta:
        ordering = ["name", "town"]
        constraints = [
            models.UniqueConstraint(fields=["tenant", "name", "town"], name="one_street_per_town")
        ]

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.name, self.town]))


class AddressLoad(TenantOwned):
    """What has come of the last file that was sent from the console."""

    class Status(models.TextChoices):
        READING = "reading"
        LOADED = "loaded"
        FAILED = "failed"

    name = models.CharField(max_length=200)
    status = models.CharField(max_length=16, choices=Status, default=Status.READING)
    report = models.TextField(blank=True)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["tenant"], name="one_address_load")]

    def __str__(self) -> str:
        return self.name
