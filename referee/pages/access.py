"""Which author a request is from, and what they may open."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from knowledge.chat.readers import readers_of
from referee.papers.authors import Author, guest_name, user_name
from referee.papers.erasure import GUEST_MEMORY
from tenants.accounts.access import WORKERS, holds_role, scope_for
from tenants.models import Tenant

COOKIE = "referee_guest"
A_VIEWER_MAY_POST = {"delete", "delete_source"}

View = Callable[..., HttpResponseBase]


def authors_of(request: HttpRequest, secret: str = "") -> list[Author]:
    """This visitor as an author at each business that is open to them."""
    user, found = request.user, {}
    with scope_for(user):
        for tenant in Tenant.objects.all():
            is_viewer = not holds_role(user, WORKERS, tenant.pk)
            found[tenant] = Author(tenant, user_name(user.pk or 0), is_viewer=is_viewer)
    readers = [each for each in readers_of(request) if not each.is_viewer]
    for tenant in dict.fromkeys(each.collection.tenant for each in readers):
        if tenant not in found or found[tenant].is_viewer:
            there = tuple(each for each in readers if each.collection.tenant == tenant)
            found[tenant] = Author(tenant, guest_name(secret), there)
    return list(found.values())


def for_authors(view: View) -> View:
    """Turn a view's business into its Author, and run it where only their rows can be seen."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, business: str, **kwargs: Any) -> HttpResponseBase:
        secret = request.get_signed_cookie(COOKIE, default="") or secrets.token_urlsafe()
        author = next((a for a in authors_of(request, secret) if a.tenant.slug == business), None)
        if author is None:
            return turn_away(request)
        page = request.resolver_match and request.resolver_match.url_name
        if author.is_viewer and request.method == "POST" and page not in A_VIEWER_MAY_POST:
            raise PermissionDenied
        with author.scope(), timezone.override(author.tenant.zone):
            response = view(request, author, **kwargs)
        if author.invited_as:
            response.set_signed_cookie(
                COOKIE,
                secret,
                max_age=GUEST_MEMORY,
                path=reverse("referee:home"),
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        return response

    return guarded


def for_the_author(view: View) -> View:
    """As `for_authors`, and turn the paper's id into the paper."""

    @for_authors
    @wraps(view)
    def found(request: HttpRequest, author: Author, paper_id: UUID, **kwargs: Any) -> Any:
        return view(request, author, get_object_or_404(author.papers, pk=paper_id), **kwargs)

    return found


def turn_away(request: HttpRequest) -> HttpResponseBase:
    return render(request, "referee/uninvited.html", status=403)
