from django.contrib.postgres.fields import ArrayField
from django.db import models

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
