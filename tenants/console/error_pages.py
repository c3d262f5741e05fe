"""The pages for 403 and 404. Another business's row gets the same words as one that never was."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme

from tenants.accounts.access import MEMBERS, OWNERS, holds_role, is_operator
from tenants.models import Membership, Tenant

MOST_NAMED = 3
NOT_HERE = "The address may be mistyped, or what it led to may have been deleted or have expired."
NOT_THEIRS = "Only what belongs to your own businesses opens for you."
NOT_NOW = (
    "This cannot be done to it as it stands: it may be a record that nobody can change, or have "
    "been cancelled, closed or revoked already."
)
RECORDS = "Nobody can add to or change a record of what happened."
FOR_SUPERUSERS = f"Users, Django Q and deleting a business are for a superuser. {RECORDS}"
LIMITS: dict[str, str] = {
    Membership.Role.VIEWER: "A viewer looks, changes nothing, and cannot open the owners’ pages.",
    Membership.Role.AGENT: "Settings, credentials, the team, the logs and opt-outs are an owner’s "
    f"to change. {RECORDS}",
    Membership.Role.OWNER: f"Businesses, phone numbers and users are for the operator. {RECORDS}",
}


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not holds_role(request.user, MEMBERS):
        return _page(request, 403, "This is not open to you", str(exception) or NOT_HERE)
    row = None
    if match := request.resolver_match:
        page, pk = getattr(match.func, "model_admin", None), match.kwargs.get("object_id")
        if page and pk and hasattr(page, "may") and page.has_view_permission(request):
            # An action's own check refuses a row that is missing as it does one that is closed.
            if (row := page.get_object(request, pk)) is None:
                return _page(request, 403, "There is nothing here", NOT_HERE, NOT_THEIRS)
            # Some rows that an agent works on are only an owner's to delete.
            roles = OWNERS if request.path.endswith("/delete/") else page.editors
            if page.may(request, roles, row) and not (str(exception) or isinstance(row, Tenant)):
                return _page(request, 403, "That cannot be done", NOT_NOW)
    if is_operator(request.user):
        return _page(request, 403, "You may not do that", str(exception) or FOR_SUPERUSERS)
    held = _roles(request.user, row)
    limits = [str(exception)] if str(exception) else dict.fromkeys(LIMITS[role] for _, role in held)
    causes = [*(f"You are {_a(role)} at {tenant}." for tenant, role in held), *limits]
    return _page(request, 403, "You may not do that", *causes)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    is_limited = request.user.is_authenticated and not is_operator(request.user)
    return _page(request, 404, "There is nothing here", NOT_HERE, *[NOT_THEIRS] * is_limited)


def _roles(user: Any, row: Any) -> list[tuple[Tenant, str]]:
    theirs = Tenant.objects.filter(pk__in=[getattr(row, row.tenant_column)] if row else user.roles)
    return [(tenant, user.roles[tenant.pk]) for tenant in theirs[:MOST_NAMED]]


def _a(role: str) -> str:
    return f"{'a' if role == Membership.Role.VIEWER else 'an'} {role}"


def _page(request: HttpRequest, status: int, title: str, *causes: str) -> HttpResponse:
    came_from = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(came_from, request.get_host())
    is_same_page = request.method == "GET" and came_from == request.build_absolute_uri()
    context = {
        "title": title,
        "causes": causes,
        "back": came_from if is_ours and not is_same_page else "",
    }
    return render(request, "refusal.html", context, status=status)
