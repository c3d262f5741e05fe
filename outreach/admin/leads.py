from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from unfold.decorators import action

from ori.net.downloads import download
from outreach.models import Email, Lead
from outreach.threads.leads import as_csv
from tenants.admin.base import ReadOnlyAdmin, local_time
from tenants.console.navigation import Place, Section


@admin.register(Lead)
class LeadAdmin(ReadOnlyAdmin):
    place = Place(
        Section.CUSTOMERS,
        "person_add",
        27,
        hint="Whoever texts about a job is noted here, booked or not.",
    )
    list_display = [
        local_time("updated_at"),
        "name",
        "number",
        "email",
        "summary",
        local_time("booked_for", "booked for"),
    ]
    list_select_related = ["thread"]
    search_fields = ["name", "email", "summary", "thread__address"]
    fields = ["name", "number", "email", "summary", "booked_for", "created_at", "sheet"]
    readonly_fields = ["number"]
    actions_list = ["export"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Lead]:
        return super().get_queryset(request).filter(thread__is_test=False)

    def number(self, lead: Lead) -> str:
        url = reverse("admin:outreach_thread_change", args=[lead.thread_id])
        return format_html('<a class="text-link" href="{}">{}</a>', url, lead.thread.address)

    @action(description="Export CSV", url_path="export", permissions=["work"])
    def export(self, request: HttpRequest) -> HttpResponse:
        leads = self.exportable(request).select_related("thread")
        return download(as_csv(leads), "leads.csv", "text/csv; charset=utf-8")


@admin.register(Email)
class EmailAdmin(ReadOnlyAdmin):
    place = Place(
        Section.TEXTS,
        "outbox",
        32,
        "Email outbox",
        hint="Ori emails the team when a conversation needs a person, and keeps a copy here.",
    )
    list_display = [local_time("created_at", "written"), "subject", "to", "status", "reason"]
    list_filter = ["status"]
    fields = ["to", "subject", "body", "status", "reason", "created_at"]
