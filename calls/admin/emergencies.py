from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from calls.conversation.emergencies import acknowledge
from calls.models import Emergency
from tenants.admin.base import ReadOnlyAdmin, local_time
from tenants.console.navigation import Place, Section


@admin.register(Emergency)
class EmergencyAdmin(ReadOnlyAdmin):
    place = Place(
        Section.CALLS,
        "emergency_home",
        15,
        hint="A caller in danger, or with an urgent job that Ori could not book, is listed here.",
    )
    list_display = [local_time("raised_at"), "what_happened", "rings"]
    list_display_links = None
    list_filter = [("acknowledged_at", admin.EmptyFieldListFilter)]
    search_fields = ["summary"]
    # PostgreSQL sorts nulls first here, which puts those still waiting at the top.
    ordering = ["-acknowledged_at", "-raised_at"]
    fields = ["call", "summary", "raised_at", "rings", "acknowledged_at", "acknowledged_by"]

    @admin.display(description="what happened")
    def what_happened(self, emergency: Emergency) -> str:
        url = reverse("admin:calls_call_change", args=[emergency.call_id])
        return format_html('<a class="text-link" href="{}">{}</a>', url, emergency.summary)

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        def acknowledged(emergency: Emergency) -> str:
            context = {
                "emergency": emergency,
                "may_work": self.has_work_permission(request, emergency),
            }
            return render_to_string("admin/calls/acknowledge.html", context)

        return [*super().get_list_display(request), acknowledged]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.acknowledge_view)
        own = path("<int:pk>/acknowledge/", view, name="calls_emergency_acknowledge")
        return [own, *super().get_urls()]

    @method_decorator(require_POST)
    def acknowledge_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        emergency = get_object_or_404(Emergency, pk=pk)
        if not self.has_work_permission(request, emergency):
            raise PermissionDenied
        if acknowledge(emergency, by=request.user.get_username()):
            self.log_change(request, emergency, "Acknowledged.")
            messages.success(request, "Acknowledged. Nobody else will be rung about it.")
        else:
            messages.info(request, f"{emergency.acknowledged_by} had already acknowledged it.")
        return redirect("admin:calls_call_change", emergency.call_id)
