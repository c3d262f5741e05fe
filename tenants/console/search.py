"""One search across customers, calls, texts, appointments and documents."""

import re
from collections.abc import Sequence
from typing import Any

from django.contrib.postgres.lookups import Unaccent
from django.db.models import Field, Q, TextField
from django.db.models.fields.json import KeyTransform, KeyTransformTextLookupMixin
from django.db.models.functions import Cast
from django.db.models.lookups import IContains
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tenants.console import registry
from tenants.console.navigation import pages_for
from tenants.console.pages import show
from tenants.models import Tenant

LONGEST = 100
MOST_WORDS = 6
SHOWN = 10
MENTIONS = "mentions"


class Mentions(IContains):
    """As `icontains`, and whatever the accents on either side: Rene finds René."""

    def __init__(self, lhs: Any, rhs: Any) -> None:
        super().__init__(Unaccent(Cast(lhs, TextField())), rhs)


class KeyMentions(KeyTransformTextLookupMixin, Mentions):
    pass


Field.register_lookup(Mentions, MENTIONS)
KeyTransform.register_lookup(KeyMentions, MENTIONS)


def searched_for(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()[:LONGEST]


def as_stored(typed: str) -> str:
    """A phone number, however it is typed, becomes its digits. Anything else is left alone."""
    digits = re.sub(r"\D", "", typed).lstrip("0")
    return digits if len(digits) >= 7 and re.fullmatch(r"[\d\s()+.-]+", typed) else typed


def matching(words: str, fields: Sequence[str]) -> Q:
    """Rows in which each word is found in one of the fields."""
    return Q(
        *(
            Q(*((f"{field}__{MENTIONS}", word) for field in fields), _connector=Q.OR)
            for word in as_stored(words).split()[:MOST_WORDS]
        )
    )


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    if not (words := searched_for(request)):
        return show(request, "search", "Search")
    found = {
        heading: entries
        for heading, source in registry.searches.items()
        if (entries := list(source(request, words, SHOWN)))
    }
    pages = [
        page
        for page in pages_for(request)
        if words.casefold() in f"{page.title} {page.place.hint}".casefold()
    ]
    return show(
        request,
        "search",
        "Search",
        words=words,
        found=list(found.items()),
        pages=pages,
        most=SHOWN,
        several=Tenant.objects.count() > 1,
    )
