from django.db import models

from tenants.models.base import TenantOwned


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
