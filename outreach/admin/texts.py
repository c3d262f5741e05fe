from typing import Any

from django.contrib import admin, messages
from django.db.models import Q
from django.http import HttpRequest
from django.template.defaultfilters import pluralize, truncatechars
from django.urls import reverse
from django.utils import timezone
from unfold.decorators import display

from outreach.consent import opt_out
from outreach.models import Message, Suppression
from tenants.access import OWNERS
from tenants.admin.base import ReadOnlyAdmin, TenantAdmin, local_time
from tenants.navigation import Notice, Place, Section

Status = Message.Status

UNCHECKED = Q(status__in=[Status.UNCERTAIN, Status.FAILED, Status.BLOCKED], reviewed_at=None)


class AttentionFilter(admin.SimpleListFilter):
    title = parameter_name = "attention"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("needed", "Needs a person")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(UNCHECKED) if self.value() else queryset


@admin.register(Message)
class MessageAdmin(ReadOnlyAdmin):
    place = Place(Section.WORK, "sms", 30)
    ordering = ["-id"]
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

    def needs_attention(self, request: HttpRequest) -> list[Notice]:
        count = Message.objects.filter(UNCHECKED).count()
        url = reverse("admin:outreach_message_changelist", query={"attention": "needed"})
        text = f"{count} text{pluralize(count)} did not arrive, or may not have."
        return [Notice(text, url)] if count else []


@admin.register(Suppression)
class SuppressionAdmin(TenantAdmin):
    place = Place(Section.SETUP, "block", 60)
    list_display = ["number", "reason", local_time("created_at", "added")]
    search_fields = ["number"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        opt_out(obj.tenant, obj.number, reason=obj.reason, now=timezone.now())
        obj.pk = Suppression.objects.get(tenant=obj.tenant, number=obj.number).pk

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may(request, OWNERS, obj)
