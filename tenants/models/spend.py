"""What things cost, and what a business has spent today."""

from decimal import Decimal
from typing import Any, Self

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.db.models import F
from django.utils import timezone

from tenants.models.base import TenantOwned
from tenants.models.business import Tenant


def usual_incoming_minute() -> Decimal:
    return Decimal(settings.ORI_CALL_PRICE_PER_MINUTE)


def _price(name: str, default: Any, help_text: str) -> "models.DecimalField[Decimal, Decimal]":
    return models.DecimalField(
        name,
        max_digits=7,
        decimal_places=5,
        default=default,
        validators=[MinValueValidator(0), MaxValueValidator(10)],
        help_text=help_text,
    )


class PriceTable(TenantOwned):
    """What a business's providers charge, in US dollars. The defaults are their list prices."""

    incoming_minute = _price(
        "incoming call, a minute", usual_incoming_minute, "The line and its media stream."
    )
    outgoing_minute = _price(
        "outgoing call, a minute", Decimal("0.0184"), "A call that Ori places, with its stream."
    )
    transfer_minute = _price(
        "transfer, a minute", Decimal("0.014"), "The second leg, while a person has the caller."
    )
    hearing_minute = _price(
        "hosted hearing, a minute", Decimal("0.0077"), "Only while a hosted service is on."
    )
    speaking_thousand = _price(
        "hosted speaking, 1,000 characters", Decimal("0.03"), "Only while a hosted service is on."
    )
    text_segment = _price("text, a segment", Decimal("0.015"), "With a typical carrier's fee.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant"], name="one_price_table")]

    def __str__(self) -> str:
        return f"Prices for {self.tenant}"

    @classmethod
    def of(cls, tenant: Tenant) -> Self:
        return cls.objects.filter(tenant=tenant).first() or cls(tenant=tenant)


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
