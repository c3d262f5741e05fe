from functools import partial
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest

from ori.ops.doctor import Status
from tenants.accounts.access import OWNERS
from tenants.admin.base import TenantAdmin
from tenants.business.chat import chat_model, endpoint_of
from tenants.console.forms import TenantForm, reachable
from tenants.console.navigation import Place, Section
from tenants.models import ChatModel

LEVELS = {Status.OK: messages.SUCCESS, Status.WARN: messages.WARNING, Status.FAIL: messages.ERROR}


class ChatModelForm(TenantForm):
    def clean_url(self) -> str:
        url = reachable(self.cleaned_data["url"].rstrip("/").removesuffix("/chat/completions"))
        parts = urlsplit(url)
        if "@" in parts.netloc or parts.query:
            raise forms.ValidationError("Leave any key or password out of the address.")
        return url

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        # Otherwise a saved key could be read back by pointing it at another server.
        is_redirected = given.get("url", self.instance.url) != self.instance.url
        if self.instance.key and is_redirected and "key" not in self.changed_data:
            self.add_error("key", "Enter the key for the new address.")
        return given


@admin.register(ChatModel)
class ChatModelAdmin(TenantAdmin):
    place = Place(
        Section.SETUP,
        "smart_toy",
        40,
        hint="Optional. Add a chat model and Ori sounds more natural, behind the gate.",
    )
    editors = OWNERS
    form = ChatModelForm
    list_display = ["model", "url", "position", "is_active"]
    fields = [
        "url",
        "model",
        "key",
        "reasoning_effort",
        "input_price",
        "output_price",
        "position",
        "is_active",
    ]
    actions = ["try_out"]

    def save_model(self, request: HttpRequest, obj: ChatModel, *args: Any) -> None:
        super().save_model(request, obj, *args)
        if obj.is_active:
            transaction.on_commit(partial(self.try_out, request, [obj]))

    @admin.action(description="Ask a test question", permissions=["change"])
    def try_out(self, request: HttpRequest, rows: Any) -> None:
        for row in rows:
            finding = chat_model(row.tenant, endpoint_of(row))
            messages.add_message(request, LEVELS[finding.status], f"{finding.detail} {finding.fix}")
