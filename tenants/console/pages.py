"""What the console's own pages share, whether a view or an admin class draws them."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from tenants.accounts.access import OWNERS, holds_role
from tenants.models import Tenant, User


def show(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    shell = admin.site.each_context(request) | {"title": title}
    return render(request, f"admin/console/{template}.html", shell | context)


def require(request: HttpRequest, roles: Collection[str], tenant: Tenant) -> User:
    if not isinstance(request.user, User) or not holds_role(request.user, roles, tenant.pk):
        raise PermissionDenied(
            f"Only {'an owner' if roles == OWNERS else 'an owner or an agent'} may do this."
        )
    return request.user


def next_url(request: HttpRequest) -> str:
    """Where the form asked to go back to, if that is a path on this site."""
    url = request.POST.get("next") or request.GET.get("next", "")
    return url if url.startswith("/") and url_has_allowed_host_and_scheme(url, None) else ""


def go_back(request: HttpRequest, otherwise: str = "admin:index") -> HttpResponse:
    return redirect(next_url(request) or otherwise)


def admin_page(
    model_admin: Any, request: HttpRequest, template: str, /, **context: Any
) -> HttpResponse:
    shell = model_admin.admin_site.each_context(request) | {"opts": model_admin.opts}
    return render(request, template, shell | context)


def form_page(
    model_admin: Any, request: HttpRequest, form: forms.BaseForm | None = None, /, **words: Any
) -> HttpResponse:
    """`words` are a `title` and a `button`, and any `lead`, `problems` and `notes`. What is
    `carried` goes in hidden inputs.

    With no form, it only asks whether to go ahead.
    """
    form = forms.Form() if form is None else form
    return admin_page(model_admin, request, "admin/form_page.html", form=form, **words)


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, it binds a form that has no fields."""
    return request.POST if request.method == "POST" else None
