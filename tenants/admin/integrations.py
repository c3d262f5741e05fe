"""What the pages for API keys and for webhooks share."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from tenants.console.pages import admin_page


class ShowsSecrets:
    opts: Any

    def secret_page(
        self, request: HttpRequest, template: str, row: object, secret: str
    ) -> HttpResponse:
        """A page and not a flash message, which would leave the secret in a cookie."""
        shown = {"title": str(row), "row": row, "secret": secret, "site": settings.ORI_PUBLIC_URL}
        response = admin_page(self, request, template, **shown)
        listing = f"admin:tenants_{self.opts.model_name}_changelist"
        response["Content-Location"] = reverse(listing)  # Where a reload goes.
        return response
