from decimal import Decimal

from django.db import models, transaction
from django.db.models import F
from django.utils import timezone

from tenants.models.base import TenantOwned


class DailySpend(TenantOwned):
    """The running total of a day's reservations, in US dollars."""

    day = models.DateField()
    total = models.DecimalField("total (US$)", max_digits=14, decimal_places=6, default=0)

    class Meta:
        ordering = ["-day"]
        verbose_name_plural = "daily spend"
        constraints = [models.UniqueConstraint(fields=["tenant", "day"], name="one_total_a_day")]

    def __str__(self) -> str:
        return f"Spend on {self.day}"


class Reservation(TenantOwned):
    """Money set aside before a paid request. It counts in full unless it is settled."""

    spend = models.ForeignKey(DailySpend, models.CASCADE, related_name="reservations")
    purpose = models.CharField(max_length=64)
    amount = models.DecimalField(max_digits=14, decimal_places=6)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.purpose}: {self.amount}"

    @transaction.atomic
    def settle(self, actual: Decimal) -> None:
        """Replace the estimate with what was really spent. Repeating it changes nothing."""
        this = Reservation.objects.filter(pk=self.pk)
        counted = this.select_for_update().get().amount
        self.amount = round(Decimal(actual), 6)
        this.update(amount=self.amount)
        DailySpend.objects.filter(pk=self.spend_id).update(total=F("total") + self.amount - counted)
