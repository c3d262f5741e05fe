"""The read-only lists: who changed what, and what was spent."""

from django.contrib import admin
from django.db.models import Sum
from django.template.defaultfilters import linebreaksbr

from tenants.accounts.access import OWNERS
from tenants.admin.base import ReadOnlyAdmin, local_time, two_lines
from tenants.console.navigation import Place, Section
from tenants.models import Change, DailySpend


@admin.register(Change)
class ChangeAdmin(ReadOnlyAdmin):
    place = Place(
        Section.SETUP, "history", 2, "Who changed what", hint="Every change, with who and when."
    )
    viewers = OWNERS
    list_display = [local_time("at", "when"), "who", "about", "change"]
    list_display_links = None
    search_fields = ["who", "what", "kind", "subject"]
    list_filter = ["at"]

    def about(self, change: Change) -> str:
        return two_lines(change.subject, change.kind)

    def change(self, change: Change) -> str:
        return str(linebreaksbr(change.what, autoescape=True))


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
