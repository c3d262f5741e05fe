from django.contrib import admin

from tenants.accounts.access import OWNERS
from tenants.admin.base import TenantAdmin
from tenants.console.navigation import Place, Section
from tenants.models import PriceTable

PRICES = [
    "incoming_minute",
    "outgoing_minute",
    "transfer_minute",
    "hearing_minute",
    "speaking_thousand",
    "text_segment",
]


@admin.register(PriceTable)
class PriceTableAdmin(TenantAdmin):
    place = Place(
        Section.SETUP,
        "sell",
        71,
        "Prices",
        hint="What your providers charge. Until you add your own, Ori counts list prices.",
    )
    editors = OWNERS
    ordering = ["tenant__name"]
    list_display = ["__str__", "incoming_minute", "text_segment"]
    fieldsets = [
        (
            None,
            {
                "description": (
                    "In US dollars. Each call's cost and the daily budget are counted at these "
                    "prices from now on. A chat model's prices are on its own page."
                ),
                "fields": PRICES,
            },
        )
    ]
