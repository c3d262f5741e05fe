"""Who may use a collection's pages, and the pseudonym that they are logged under."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.conf import settings
from django.core import signing
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache

from knowledge.models import Collection, Invitation, Question, Tally
from tenants.accounts.access import WORKERS, holds_role, scope_for
from tenants.scope import across_tenants, tenant_scope

SESSION_KEY = "invitations"
LINK_SALT = "knowledge.invitation"

View = Callable[..., HttpResponseBase]


@dataclass(frozen=True)
class Reader:
    collection: Collection
    pseudonym: str
    # None for a member of the business, who needs no invitation.
    cap: int | None
    # A viewer browses, and neither asks nor rates.
    is_viewer: bool = False

    @property
    def questions(self) -> QuerySet[Question]:
        return self.collection.questions.filter(pseudonym=self.pseudonym)

    @property
    def questions_left(self) -> int | None:
        tally = Tally.objects.filter(pseudonym=self.pseudonym).first()
        return None if self.cap is None else max(self.cap - (tally.asked if tally else 0), 0)

    def spend_a_question(self) -> bool:
        """False at the cap, however many requests race for the last one."""
        if self.cap is None:
            return True
        Tally.objects.get_or_create(tenant_id=self.collection.tenant_id, pseudonym=self.pseudonym)
        below_cap = Tally.objects.filter(pseudonym=self.pseudonym, asked__lt=self.cap)
        return bool(below_cap.update(asked=F("asked") + 1))

    def refund_a_question(self) -> None:
        Tally.objects.filter(pseudonym=self.pseudonym, asked__gt=0).update(asked=F("asked") - 1)


def pseudonyms(tenant_id: int, person: str) -> list[str]:
    """Keyed by each of the deployment's secrets, so that a list of people cannot undo them."""
    who = f"{tenant_id}:{person}"
    return [
        salted_hmac("knowledge.reader", who, key, algorithm="sha256").hexdigest()[:16]
        for key in [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    ]


def pseudonym(tenant_id: int, person: str) -> str:
    """The one that they are already logged under, if the secret has since changed."""
    current, *earlier = pseudonyms(tenant_id, person)
    with across_tenants():
        for name in earlier:
            if any(model.objects.filter(pseudonym=name).exists() for model in (Tally, Question)):
                return name
    return current


def link_for(invitation: Invitation) -> str:
    token = signing.Signer(salt=LINK_SALT, sep="~").sign(str(invitation.pk))
    return settings.ORI_PUBLIC_URL + reverse("ask:join", args=[token])


def accept(request: HttpRequest, token: str) -> Invitation | None:
    """Remember a good invitation in this browser, ahead of any earlier one."""
    try:
        pk = int(signing.Signer(salt=LINK_SALT, sep="~").unsign(token))
    except signing.BadSignature:
        return None
    invitation = next(iter(_in_force([pk])), None)
    if invitation:
        request.session.cycle_key()
        request.session[SESSION_KEY] = list(dict.fromkeys([pk, *_held(request)]))
    return invitation


def readers_of(request: HttpRequest, only: int | None = None) -> list[Reader]:
    """This visitor as a reader of each collection that is open to them, or `only` of one."""
    found: dict[int, Reader] = {}
    for each in _in_force(_held(request)):
        if only in {None, each.collection_id}:
            name = pseudonym(each.tenant_id, f"invitation:{each.pk}")
            found.setdefault(each.collection_id, Reader(each.collection, name, each.cap))
    with scope_for(request.user):
        owned = Collection.objects.select_related("tenant")
        for own in owned if only is None else owned.filter(pk=only):
            name = pseudonym(own.tenant_id, f"user:{request.user.pk}")
            is_viewer = not holds_role(request.user, WORKERS, own.tenant_id)
            found.setdefault(own.pk, Reader(own, name, None, is_viewer))
    return list(found.values())


def for_readers(view: View) -> View:
    """Turn a view's collection id into its Reader, and run it in that tenant's scope."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, collection_id: int, **kwargs: Any) -> HttpResponseBase:
        for reader in readers_of(request, only=collection_id):
            tenant = reader.collection.tenant
            with tenant_scope(tenant), timezone.override(tenant.zone):
                return view(request, reader, **kwargs)
        return turn_away(request)

    return guarded


def turn_away(request: HttpRequest) -> HttpResponseBase:
    return render(request, "ask/uninvited.html", status=403)


def _held(request: HttpRequest) -> list[int]:
    return list(request.session.get(SESSION_KEY, []))


def _in_force(ids: list[int]) -> list[Invitation]:
    with across_tenants():
        active = Invitation.objects.filter(is_active=True).select_related("collection__tenant")
        rows = active.in_bulk(ids)
    return [rows[pk] for pk in ids if pk in rows and not _has_ended(rows[pk])]


def _has_ended(invitation: Invitation) -> bool:
    today = timezone.localdate(timezone=invitation.collection.tenant.zone)
    return invitation.last_day is not None and invitation.last_day < today
