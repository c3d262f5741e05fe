from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from unfold.decorators import action, display
from unfold.widgets import UnfoldAdminSelectWidget

from tenants.accounts.access import OWNERS
from tenants.admin.base import TenantAdmin, local_time
from tenants.admin.integrations import ShowsSecrets
from tenants.api.admission import mint
from tenants.console.forms import TenantForm
from tenants.console.navigation import Place, Section
from tenants.console.pages import form_page
from tenants.models import ApiKey
from tenants.models.api_keys import Area, scope_name


def _access_to(area: Area) -> forms.ChoiceField:
    read, write = scope_name(area, writes=False), scope_name(area, writes=True)
    choices = [("", "No access"), (read, "Read"), (write, "Read and write")]
    return forms.ChoiceField(
        label=area.label,
        # No route changes a call.
        choices=choices[:2] if area is Area.CALLS else choices,
        initial=read,
        required=False,
        widget=UnfoldAdminSelectWidget,
    )


class KeyForm(TenantForm):
    calls = _access_to(Area.CALLS)
    appointments = _access_to(Area.APPOINTMENTS)
    texts = _access_to(Area.TEXTS)
    prospects = _access_to(Area.PROSPECTS)
    loads = _access_to(Area.LOADS)
    knowledge = _access_to(Area.KNOWLEDGE)
    papers = _access_to(Area.PAPERS)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for area in Area if self.instance.pk else []:
            writes = area is not Area.CALLS and self.instance.may(area, writes=True)
            held = scope_name(area, writes=writes) if self.instance.may(area) else ""
            self.initial[area.value] = held

    def clean(self) -> dict[str, Any]:
        self.instance.scopes = list(filter(None, map(self.cleaned_data.get, Area.values)))
        if not self.instance.scopes:
            self.add_error(None, "Give it access to something, or revoke it.")
        return super().clean()


@admin.register(ApiKey)
class ApiKeyAdmin(ShowsSecrets, TenantAdmin):
    place = Place(
        Section.SETUP,
        "key",
        80,
        hint="Let your own software, or an AI assistant over MCP, into this business.",
    )
    editors = viewers = OWNERS
    form = KeyForm
    list_display = ["name", "prefix", "access", local_time("used_at", "last used"), "state"]
    list_before_template = "admin/tenants/api_links.html"
    actions = ["revoke"]
    actions_detail = ["revoke_one"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        about = super().get_fieldsets(request, obj)
        return about if obj and obj.revoked_at else [*about, ("Access", {"fields": Area.values})]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return (
            ["name", "access", "revoked_at"] if obj and obj.revoked_at else ["name", "per_minute"]
        )

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        revoked = isinstance(obj, ApiKey) and obj.revoked_at
        return super().has_change_permission(request, obj) and not revoked

    def has_revoke_permission(self, request: HttpRequest, object_id: Any) -> bool:
        live = ApiKey.objects.filter(revoked_at=None)
        return self.may(request, self.editors, object_id) and live.filter(pk=object_id).exists()

    def access(self, key: ApiKey) -> str:
        writes = [area for area in Area if key.may(area, writes=True)]
        reads = [area for area in Area if key.may(area) and area not in writes]
        return " ".join(
            f"{verb} {'everything' if len(areas) == len(Area) else ', '.join(areas)}."
            for verb, areas in (("Writes", writes), ("Reads", reads))
            if areas
        )

    @display(description="Status", label={"Live": "success", "Revoked": "danger"})
    def state(self, key: ApiKey) -> str:
        return "Revoked" if key.revoked_at else "Live"

    def save_model(self, request: HttpRequest, obj: ApiKey, form: Any, change: bool) -> None:
        if not change:
            request.new_secret = mint(obj)  # type: ignore[attr-defined]
        super().save_model(request, obj, form, change)

    def response_add(self, request: HttpRequest, obj: ApiKey, *args: Any, **kwargs: Any) -> Any:
        secret = request.new_secret  # type: ignore[attr-defined]
        return self.secret_page(request, "admin/tenants/new_key.html", obj, secret)

    @admin.action(description="Revoke", permissions=["change"])
    def revoke(self, request: HttpRequest, keys: Any) -> None:
        for key in keys.filter(revoked_at=None):
            key.revoked_at = timezone.now()
            key.save(update_fields=["revoked_at"])
            self.log_change(request, key, "Revoked.")
            messages.success(request, f"{key} no longer works.")

    @action(description="Revoke", permissions=["revoke"], icon="block", url_path="revoke")
    def revoke_one(self, request: HttpRequest, object_id: str) -> HttpResponse:
        key = get_object_or_404(ApiKey, pk=object_id)
        if request.method != "POST":
            title = f"Revoke {key}? Whatever uses it stops working at once."
            return form_page(self, request, title=title, button="Revoke it")
        self.revoke(request, ApiKey.objects.filter(pk=key.pk))
        return redirect("admin:tenants_apikey_changelist")
