from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from unfold import forms
from unfold.sites import UnfoldAdminSite

from tenants.access import MEMBERS, holds_role
from tenants.models import Appointment


class LoginForm(forms.AuthenticationForm):  # type: ignore[misc]
    """Lets in members as well as staff."""

    error_messages = AuthenticationForm.error_messages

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

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        notices = [
            notice
            for model_admin in self._registry.values()
            if hasattr(model_admin, "needs_attention")
            for notice in model_admin.needs_attention(request)
        ]
        coming_up = Appointment.objects.select_related("tenant", "technician").filter(
            status=Appointment.Status.BOOKED, ends_at__gt=timezone.now()
        )
        context = {"notices": notices, "coming_up": coming_up[:10], **(extra_context or {})}
        return super().index(request, context)
