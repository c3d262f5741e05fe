from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest
from django.shortcuts import render
from django.utils import timezone

from tenants.access import OWNERS
from tenants.admin.base import TenantAdmin, local_time
from tenants.api_keys import mint
from tenants.models import ApiKey
from tenants.navigation import Place, Section


@admin.register(ApiKey)
class ApiKeyAdmin(TenantAdmin):
    place = Place(Section.SETUP, "key", 80)
    editors = OWNERS
    list_display = ["name", "prefix", local_time("created_at"), local_time("revoked_at")]
    fields = ["name"]
    actions = ["revoke"]

    def save_model(self, request: HttpRequest, obj: ApiKey, form: Any, change: bool) -> None:
        if not change:
            request.new_secret = mint(obj)  # type: ignore[attr-defined]
        super().save_model(request, obj, form, change)

    def response_add(self, request: HttpRequest, obj: ApiKey, *args: Any, **kwargs: Any) -> Any:
        """A page and not a flash message, which would leave the key in a cookie."""
        context = {"opts": self.opts, "title": obj.name, "secret": request.new_secret}  # type: ignore[attr-defined]
        return render(
            request, "admin/tenants/new_key.html", self.admin_site.each_context(request) | context
        )

    @admin.action(description="Revoke", permissions=["change"])
    def revoke(self, request: HttpRequest, keys: Any) -> None:
        for key in keys.filter(revoked_at=None):
            key.revoked_at = timezone.now()
            key.save(update_fields=["revoked_at"])
            self.log_change(request, key, "Revoked.")
            messages.success(request, f"{key} no longer works.")
