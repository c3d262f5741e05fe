from django.contrib import admin
from django.db.models import Sum

from tenants.admin.base import ReadOnlyAdmin
from tenants.models import DailySpend
from tenants.navigation import Place, Section


@admin.register(DailySpend)
class DailySpendAdmin(ReadOnlyAdmin):
    place = Place(
        Section.SETUP,
        "payments",
        70,
        "Spend",
        hint="What each day's calls, texts and models are estimated to have cost.",
    )
    list_display = ["day", "dollars"]
    fields = ["day", "dollars", "spent_on"]

    @admin.display(description="Estimated total", ordering="total")
    def dollars(self, spend: DailySpend) -> str:
        return f"US${spend.total:.2f}"

    def spent_on(self, spend: DailySpend) -> str:
        totals = spend.reservations.values_list("purpose").annotate(Sum("amount"))
        return ", ".join(f"{purpose}: US${amount:.2f}" for purpose, amount in totals)
