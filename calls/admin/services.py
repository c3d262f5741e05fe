"""A business's hosted speech services, and the prices that a call's cost is worked out from."""

from django.contrib import admin

from calls.models import SpeechService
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


@admin.register(SpeechService)
class SpeechServiceAdmin(TenantAdmin):
    place = Place(
        Section.SETUP,
        "graphic_eq",
        60,
        "Hosted speech",
        hint="Optional. Hear and speak through a hosted service instead of this machine.",
    )
    editors = OWNERS
    list_display = ["provider", "job", "language", "model", "voice", "enabled"]
    fieldsets = [
        (
            None,
            {
                "description": (
                    "Ori hears and speaks on this machine unless a service is switched on here. "
                    "One that hears is sent callers' audio, your towns and keywords, and a known "
                    "caller's street. One that speaks is sent Ori's lines. Each bills you directly."
                ),
                "fields": ["job", "language", "provider", "api_key", "model", "voice", "enabled"],
            },
        )
    ]
