from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import include, path
from unfold import forms
from unfold.sites import UnfoldAdminSite

from tenants.accounts.access import MEMBERS, holds_role
from tenants.accounts.sign_in import SignInForm
from tenants.console import switcher, today
from tenants.console.navigation import navigation
from tenants.console.repeated_forms import only_once
from tenants.scope import tenant_scope

STYLES = ["calls/panels.css", "console/shell.css", "console/pages.css"]


class LoginForm(SignInForm, forms.AuthenticationForm):  # type: ignore[misc]
    """Lets in members as well as staff."""

    def confirm_login_allowed(self, user: Any) -> None:
        if not holds_role(user, MEMBERS):
            raise ValidationError("This account belongs to no business yet. Ask the operator.")


class ConsoleSite(UnfoldAdminSite):  # type: ignore[misc]
    login_form = LoginForm
    index_title = "Today"

    def has_permission(self, request: HttpRequest) -> bool:
        return holds_role(request.user, MEMBERS)

    def get_log_entries(self, request: HttpRequest) -> Any:
        """None: an entry can name a row of a business that the person has since left."""
        return super().get_log_entries(request).none()

    def get_urls(self) -> list[Any]:
        return [path("", include("tenants.urls")), *super().get_urls()]

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        return super().admin_view(only_once(switcher.narrowed(view)), cacheable)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context: dict[str, Any] = super().each_context(request)
        context["styles"] = [static(sheet) for sheet in STYLES]
        context["scripts"] = [static("console/console.js")]
        if context["has_permission"]:
            context["switcher"] = switcher.switcher(request)
            current = context["switcher"]["current"]
            # So that the sidebar keeps its rows on a page that is not narrowed.
            with tenant_scope(current) if current else nullcontext():
                context["nav"] = navigation(request)
        return context

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return super().index(request, today.first_page(request) | (extra_context or {}))
