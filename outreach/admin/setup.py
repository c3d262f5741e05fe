from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone

from outreach.compliance.consent import end_consents, record_consent
from outreach.models import Consent, Line, Message, TextingSetup
from outreach.sending import line_types
from tenants.accounts.access import OWNERS, is_operator
from tenants.admin.base import ReadOnlyAdmin, TenantAdmin, local_time
from tenants.console.navigation import Notice, Place, Section
from tenants.models import User

ALREADY_ENDED = (
    "That consent allows nothing: it has run out, they have opted out, "
    "or the same evidence was on record and has been ended."
)


@admin.register(TextingSetup)
class TextingSetupAdmin(TenantAdmin):
    place = Place(
        Section.SETUP,
        "chat",
        58,
        hint="Who hears of handovers, WhatsApp, and the details that campaigns must carry.",
    )
    editors = OWNERS
    list_display = ["__str__", "books", "mailing_address"]
    fieldsets = [
        (None, {"fields": ["books", "team_emails", "admin_numbers"]}),
        ("Campaigns", {"fields": ["mailing_address", "website", "weekly_cap"]}),
        ("WhatsApp", {"fields": ["whatsapp_number", "late_template", "button_template"]}),
        ("Leads", {"fields": ["sheet_url", "sheet_key", "sheet_error"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # A sender routes incoming messages, so one business must not be able to claim another's.
        return ["sheet_error"] if is_operator(request.user) else ["sheet_error", "whatsapp_number"]

    def needs_attention(self, request: HttpRequest) -> list[Notice]:
        return [
            Notice(
                f"Leads are not reaching the Google Sheet. {setup.sheet_error}",
                reverse("admin:outreach_textingsetup_change", args=[setup.pk]),
            )
            for setup in TextingSetup.objects.exclude(sheet_error="").exclude(sheet_url="")
        ]


@admin.register(Consent)
class ConsentAdmin(TenantAdmin):
    """Evidence, so it can be added and ended but never edited."""

    place = Place(
        Section.CUSTOMERS,
        "verified_user",
        61,
        hint="Record who agreed to hear from you, and how. Campaigns go to nobody else.",
    )
    list_display = ["number", "medium", "basis", local_time("given_at"), local_time("expires_at")]
    list_filter = ["basis", "medium"]
    search_fields = ["number"]
    fields = ["number", "medium", "basis", "evidence", "source", "given_at"]
    actions = ["end"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        now = timezone.now()
        obj.given_at = min(obj.given_at, now)
        consent = record_consent(obj.tenant, **{name: getattr(obj, name) for name in self.fields})
        obj.pk = consent.pk
        if consent.has_ended(now):
            messages.warning(request, ALREADY_ENDED)

    @admin.action(description="End now", permissions=["add"])
    def end(self, request: HttpRequest, consents: QuerySet[Consent]) -> None:
        count = end_consents(consents, timezone.now())
        messages.success(request, f"{count} consent{pluralize(count)} ended.")


@admin.register(Line)
class LineAdmin(ReadOnlyAdmin):
    place = Place(
        Section.CAMPAIGNS,
        "smartphone",
        62,
        hint="Numbers are checked for landlines before a campaign texts them.",
    )
    list_display = ["number", "kind", local_time("approved_at"), "approved_by"]
    list_select_related = ["approved_by"]
    list_filter = ["kind"]
    search_fields = ["number"]
    actions = ["approve"]

    @admin.action(description="Approve for texts", permissions=["work"])
    def approve(self, request: HttpRequest, lines: QuerySet[Line]) -> None:
        waiting = [line for line in lines if line.awaits_approval]
        user = request.user if isinstance(request.user, User) else None
        for line in waiting:
            line_types.approve(line.tenant, line.number, by=user)
        messages.success(request, f"{len(waiting)} number{pluralize(len(waiting))} approved.")

    def needs_attention(self, request: HttpRequest) -> list[Notice]:
        count = Message.objects.filter(status=Message.Status.HELD).count()
        url = reverse("admin:outreach_line_changelist", query={"kind__exact": "unknown"})
        text = f"{count} text{pluralize(count, ' is,s are')} held until a line type is approved."
        return [Notice(text, url)] if count else []
