from django.contrib import admin

from calls.models import SpeechService
from tenants.accounts.access import OWNERS
from tenants.admin.base import TenantAdmin
from tenants.console.navigation import Place, Section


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
