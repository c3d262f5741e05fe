"""What the pages for API keys and for webhooks share."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from tenants.admin.pages import admin_page


class ShowsSecrets:
    def secret_page(
        self, request: HttpRequest, template: str, row: object, secret: str
    ) -> HttpResponse:
        """A page and not a flash message, which would leave the secret in a cookie."""
        shown = {"title": str(row), "row": row, "secret": secret, "site": settings.ORI_PUBLIC_URL}
        return admin_page(self, request, template, **shown)
