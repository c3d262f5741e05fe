from typing import Any

from django.contrib import admin, messages
from django.db.models import Q
from django.http import HttpRequest
from django.template.defaultfilters import pluralize, truncatechars
from django.utils import timezone
from unfold.decorators import display

from outreach.compliance.consent import opt_out
from outreach.models import Message, Suppression
from tenants.accounts.access import OWNERS
from tenants.admin.base import ReadOnlyAdmin, TenantAdmin, local_time
from tenants.console.navigation import Place, Section

Status = Message.Status

UNCHECKED = Q(
    status__in=[Status.UNCERTAIN, Status.FAILED, Status.BLOCKED], reviewed_at=None, is_test=False
)


class AttentionFilter(admin.SimpleListFilter):
    title = parameter_name = "attention"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("needed", "Needs a person")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(UNCHECKED) if self.value() else queryset


@admin.register(Message)
class MessageAdmin(ReadOnlyAdmin):
    place = Place(
        Section.TEXTS,
        "sms",
        30,
        "Send log",
        hint="Every text is kept here with what became of it. Book a job to see the first.",
    )
    ordering = ["-created_at", "-id"]
    list_display = [local_time("created_at", "written"), "to", "text", "state", "reason"]
    list_filter = [AttentionFilter, "status", "kind", "recipient"]
    search_fields = ["to", "body"]
    fields = [
        "to",
        "body",
        "status",
        "reason",
        "recipient",
        "kind",
        "appointment",
        "created_at",
        "claimed_at",
        "carrier_sid",
        "error_code",
        "reviewed_at",
    ]
    actions = ["mark_checked"]

    def text(self, message: Message) -> str:
        return str(truncatechars(message.body, 110))

    @display(
        description="Status",
        ordering="status",
        label={
            **dict.fromkeys([Status.SENT, Status.DELIVERED], "success"),
            **dict.fromkeys([Status.UNSENT, Status.UNCERTAIN], "warning"),
            **dict.fromkeys([Status.BLOCKED, Status.FAILED], "danger"),
        },
    )
    def state(self, message: Message) -> str:
        return message.status

    @admin.action(description="Mark as checked", permissions=["work"])
    def mark_checked(self, request: HttpRequest, texts: Any) -> None:
        count = texts.filter(UNCHECKED).update(reviewed_at=timezone.now())
        messages.success(request, f"{count} text{pluralize(count)} marked as checked.")


@admin.register(Suppression)
class SuppressionAdmin(TenantAdmin):
    place = Place(
        Section.CUSTOMERS,
        "block",
        60,
        "Opt-outs",
        hint="Whoever texts STOP is added here and left alone. You can add a number too.",
    )
    list_display = ["number", "reason", local_time("created_at", "added")]
    search_fields = ["number"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        opt_out(obj.tenant, obj.number, reason=obj.reason, now=timezone.now())
        obj.pk = Suppression.objects.get(tenant=obj.tenant, number=obj.number).pk

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may(request, OWNERS, obj)
