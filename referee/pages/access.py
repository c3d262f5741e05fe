"""Whose desk a request is at."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from knowledge.chat.readers import readers_of
from referee.authors import Author, guest_name, user_name
from referee.erasure import GUEST_MEMORY
from tenants.access import WORKERS, scope_for
from tenants.models import Tenant

COOKIE = "referee_guest"

View = Callable[..., HttpResponseBase]


def authors_of(request: HttpRequest, secret: str = "") -> list[Author]:
    """This visitor as an author at each business that is open to them."""
    with scope_for(request.user, WORKERS):
        own = list(Tenant.objects.all())
    found = [Author(tenant, user_name(request.user.pk or 0)) for tenant in own]
    readers = [each for each in readers_of(request) if not each.is_viewer]
    invited = [each for each in readers if each.collection.tenant not in own]
    for tenant in dict.fromkeys(each.collection.tenant for each in invited):
        there = tuple(each for each in invited if each.collection.tenant == tenant)
        found.append(Author(tenant, guest_name(secret), there))
    return found


def for_authors(view: View) -> View:
    """Turn a view's business into its Author, and run it where only their rows can be seen."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, business: str, **kwargs: Any) -> HttpResponseBase:
        secret = request.get_signed_cookie(COOKIE, default="") or secrets.token_urlsafe()
        author = next((a for a in authors_of(request, secret) if a.tenant.slug == business), None)
        if author is None:
            return turn_away(request)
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
