"""What the pages for API keys and for webhooks share."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


class ShowsSecrets:
    admin_site: Any
    opts: Any

    def secret_page(
        self, request: HttpRequest, template: str, row: object, secret: str
    ) -> HttpResponse:
        """A page and not a flash message, which would leave the secret in a cookie."""
        shown = {"title": str(row), "row": row, "secret": secret, "site": settings.ORI_PUBLIC_URL}
        return self._page(request, template, shown)

    def confirmation(self, request: HttpRequest, *, title: str, button: str) -> HttpResponse:
        asked = {"title": title, "button": button, "form": forms.Form()}
        return self._page(request, "admin/form_page.html", asked)

    def _page(self, request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
        common = self.admin_site.each_context(request) | {"opts": self.opts}
        return render(request, template, common | context)
