from django.db import models

from tenants.models.base import TenantOwned

MOST_DAYS = 3650


class Retention(TenantOwned):
    """How long a business keeps one kind of record. With no row, it keeps them."""

    kind = models.CharField(max_length=32)
    days = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tenant", "kind"], name="one_period_of_a_kind"),
            models.CheckConstraint(condition=models.Q(days__gt=0), name="kept_for_a_day_or_more"),
        ]

    def __str__(self) -> str:
        return f"{self.kind}: {self.days} days"
