"""Transporters, what lanes have cost, and how rounds are dialled."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from calls.admin.loads.forms import TransporterForm
from calls.admin.loads.pages import FreightAdmin
from calls.loads.importing import import_rates, import_transporters, note_consent
from calls.loads.rounds import with_objections
from calls.loads.sheets import RATES, TRANSPORTERS
from calls.models import CallingRules, ExotelAccount, PastRate, Transporter
from calls.negotiation.rupees import in_rupees
from calls.telephony.exotel.addresses import stream_url
from tenants.accounts.access import OWNERS
from tenants.admin.base import Fieldsets, TenantAdmin
from tenants.console.navigation import Place, Section


@admin.register(Transporter)
class TransporterAdmin(FreightAdmin):
    place = Place(
        Section.FREIGHT,
        "contact_phone",
        71,
        hint="Add or import the transporters whom Ori may ring for a rate.",
    )
    layout, importer = TRANSPORTERS, staticmethod(import_transporters)
    form = TransporterForm
    list_display = ["name", "phone", "may_be_rung"]
    search_fields = ["name", "phone"]
    readonly_fields = ["may_be_rung"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Fieldsets:
        fields = ["tenant", "name", "phone", *(["may_be_rung"] if obj else [])]
        if obj is None or self.has_change_permission(request, obj):
            fields.append("evidence")
        return [(None, {"fields": [*fields, "notes"]})]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Transporter]:
        return with_objections(super().get_queryset(request), timezone.now())

    def may_be_rung(self, transporter: Any) -> str:
        return str(transporter.objection or "Yes")

    def save_model(self, request: HttpRequest, obj: Transporter, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if evidence := form.cleaned_data["evidence"]:
            note_consent(obj, f"{evidence} (entered by {request.user})", timezone.now())


@admin.register(PastRate)
class PastRateAdmin(FreightAdmin):
    place = Place(
        Section.FREIGHT,
        "history",
        72,
        "Lane history",
        hint="Import past rates, and Ori sets each load's offers from them.",
    )
    layout, importer = RATES, staticmethod(import_rates)
    list_display = ["date", "origin", "destination", "truck", "rate", "transporter"]
    search_fields = ["origin", "destination", "truck", "transporter"]
    fields = ["origin", "destination", "truck", "rupees", "date", "transporter"]

    @admin.display(ordering="rupees")
    def rate(self, past: PastRate) -> str:
        return in_rupees(past.rupees)


@admin.register(CallingRules)
class CallingRulesAdmin(TenantAdmin):
    place = Place(
        Section.FREIGHT,
        "schedule",
        73,
        "Calling rules",
        hint="Optional. Change when, and how often, transporters are rung.",
    )
    editors = OWNERS
    list_display = fields = ["opens", "closes", "attempts", "retry_minutes", "at_once"]


@admin.register(ExotelAccount)
class ExotelAccountAdmin(TenantAdmin):
    place = Place(
        Section.FREIGHT,
        "call_made",
        74,
        "Exotel",
        hint="Optional. Add an account to ring Indian numbers through Exotel.",
    )
    editors = OWNERS
    list_display = ["account_sid", "exophone", "region"]
    readonly_fields = ["ring_back_address"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        fields = ["account_sid", "api_key", "api_token", "exophone", "region"]
        # The address is as good as a password.
        is_owner = obj and self.has_change_permission(request, obj)
        return [*fields, "ring_back_address"] if is_owner else fields

    @admin.display(description="Voicebot URL for ring-backs")
    def ring_back_address(self, account: ExotelAccount) -> str:
        return stream_url(account)
