"""Someone with several businesses picks one, and the console's lists narrow to it.

This is a convenience and never a guard: it can only narrow the scope that their roles give them.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest
from django.shortcuts import redirect
from django.template.response import SimpleTemplateResponse
from django.utils import timezone

from tenants.accounts.access import scope_for
from tenants.models import Tenant
from tenants.scope import tenant_scope

SESSION_KEY = "business"
# Pages about all businesses, and those that serve a form of any of them.
NEVER_NARROWED = (
    "autocomplete",
    "businesses",
    "choose",
    "new_business",
    "start",
    "tenants_tenant_",
    "tenants_user_",
)


def chosen(request: HttpRequest) -> Tenant | None:
    """The business that the address names, or else the one they picked."""
    if slug := request.GET.get("business"):
        return Tenant.objects.filter(slug=slug.replace("\0", "")).first()
    named = request.GET.get("tenant") or request.GET.get("tenant__id__exact")
    pk = str(named or request.session.get(SESSION_KEY, ""))
    return Tenant.objects.filter(pk=pk).first() if pk.isdecimal() else None


def named_or_chosen(request: HttpRequest) -> Tenant | None:
    """For a page outside the console. An address that names no business of theirs is a 404."""
    tenant = chosen(request)
    if tenant is None and request.GET.get("business"):
        raise Http404
    return tenant


def switcher(request: HttpRequest) -> dict[str, Any]:
    with scope_for(request.user):
        some = list(Tenant.objects.all()[:2])
        return {"several": len(some) > 1, "current": some[0] if len(some) == 1 else chosen(request)}


def narrowed(view: Callable[..., Any]) -> Callable[..., Any]:
    """A link to one row always opens, whichever business is picked."""

    @wraps(view)
    def in_the_chosen_business(request: HttpRequest, *args: Any, **row: Any) -> Any:
        name = (request.resolver_match and request.resolver_match.url_name) or ""
        if args or row or name.startswith(NEVER_NARROWED) or not (tenant := chosen(request)):
            return view(request, *args, **row)
        is_a_form = name.endswith("_add") or "import" in name
        if is_a_form and request.method == "GET" and "tenant" not in request.GET:
            # Held in the address, so that picking another in a second tab cannot misfile it.
            query = request.GET.copy()
            query["tenant"] = str(tenant.pk)
            return redirect(f"{request.path}?{query.urlencode()}")
        with tenant_scope(tenant), timezone.override(tenant.zone):
            response = view(request)
            return response.render() if isinstance(response, SimpleTemplateResponse) else response

    return in_the_chosen_business
