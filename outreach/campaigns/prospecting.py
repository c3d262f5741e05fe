"""Turns a Google Places search into prospects. All but the place id comes from their own sites."""

from dataclasses import asdict
from datetime import datetime
from decimal import Decimal
from functools import partial

from django.db import transaction
from django.utils import timezone
from django_q.tasks import async_task

from outreach.campaigns.places import Place, SearchFailed, search_places
from outreach.campaigns.websites import Unusable, read_site
from outreach.compliance.consent import record_consent, suppressed
from outreach.models import Consent, PlaceSearch, Prospect
from tenants.business.spend import OverBudget, reserve
from tenants.scope import tenant_scope

# An estimate, counted against the daily budget.
PRICE_A_PAGE = Decimal("0.035")
ADDED = "added"


def queue_search(search: PlaceSearch) -> None:
    transaction.on_commit(
        partial(async_task, "outreach.tasks.search_task", search.tenant_id, search.pk)
    )


def search_task(tenant_id: int, search_id: int) -> None:
    with tenant_scope(tenant_id):
        if search := PlaceSearch.objects.filter(pk=search_id, finished_at=None).first():
            run_search(search, now=timezone.now())


def run_search(search: PlaceSearch, *, now: datetime) -> None:
    row = PlaceSearch.objects.filter(pk=search.pk)
    pay = partial(reserve, search.tenant, PRICE_A_PAGE, purpose="places")
    places: list[Place] = []
    try:
        # Every page first: reading sites is slow, and a page's token does not last.
        places.extend(search_places(search.query, search.tenant.region, pay=pay))
    except (SearchFailed, OverBudget) as problem:
        row.update(problem=str(problem))
    for place in places:
        if place.id not in search.results:
            search.results[place.id] = _consider(place, search, now)
            row.update(results=search.results)
    row.update(finished_at=timezone.now())


def _consider(place: Place, search: PlaceSearch, now: datetime) -> str:
    tenant = search.tenant
    if Prospect.objects.filter(tenant=tenant, place_id=place.id).exists():
        return "already a prospect"
    if not place.website:
        return "it has no site"
    try:
        listing = read_site(place.website, tenant.region)
    except Unusable as reason:
        return str(reason)
    if suppressed(tenant, listing.number):
        return "its number has opted out"
    with transaction.atomic():
        _, added = Prospect.objects.get_or_create(
            tenant=tenant,
            number=listing.number,
            defaults={
                **asdict(listing.profile),
                "website": listing.website[:200],
                "source": listing.page[:300],
                "place_id": place.id,
            },
        )
        if search.is_relevant:
            record_consent(
                tenant,
                listing.number,
                Consent.Basis.PUBLISHED,
                evidence=f"On {listing.page}, with no refusal of messages: “{listing.excerpt}”",
                given_at=now,
                source=listing.page[:200],
            )
    return ADDED if added else "already a prospect"
