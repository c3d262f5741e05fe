"""Prospects, their consent and campaigns. A person still approves each campaign text."""

from typing import Annotated, Any

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Status
from pydantic import Field

from outreach.api import schemas
from outreach.api.schemas import CampaignOut, ConsentOut, ProspectOut
from outreach.campaigns.pacing import discard
from outreach.campaigns.pitches import draft_again, enrol
from outreach.compliance import consent
from outreach.models import Campaign, Consent, Prospect
from tenants.api.errors import Refusal, invalid
from tenants.api.inputs import Body, Id, Moment, Phone, RealPhone, Search, StrictId, Text, narrowed
from tenants.api.routes import Area, KeyedRequest, Routes

router = Routes(Area.PROSPECTS)


class DetailsIn(Body):
    name: Text | None = Field(None, max_length=100)
    business: Text | None = Field(None, max_length=200)
    trade: Text | None = Field(None, max_length=100)
    city: Text | None = Field(None, max_length=100)
    website: Text | None = Field(None, max_length=200)
    about: Text | None = Field(None, max_length=2000)


class ProspectIn(DetailsIn):
    number: RealPhone


class ConsentIn(Body):
    number: RealPhone
    basis: Consent.Basis
    medium: Consent.Medium = Consent.Medium.TEXTS
    evidence: Text = Field(min_length=1, max_length=2000, description="What they said or signed.")
    source: Text = Field("", max_length=500)
    given_at: Moment


class EnrolmentIn(Body):
    prospect_ids: Annotated[list[StrictId], Field(min_length=1, max_length=500)]


@router.get("/prospects", response=list[ProspectOut])
def list_prospects(
    request: KeyedRequest, search: Search = "", campaign_id: Id | None = None
) -> QuerySet[Prospect]:
    return schemas.prospects(search=search, campaign_id=campaign_id)


@router.post("/prospects", response={201: ProspectOut})
def add_prospect(request: KeyedRequest, prospect: ProspectIn) -> Status[Prospect]:
    saved, is_new = Prospect.objects.get_or_create(
        tenant=request.auth.tenant,
        number=prospect.number,
        defaults=prospect.given() | {"source": f"API key {request.auth.name}"},
    )
    if not is_new:
        raise Refusal(409, f"Prospect {saved.pk} has that number.", code="already_exists")
    return Status(201, schemas.prospects().get(pk=saved.pk))


@router.get("/prospects/{prospect_id}", response=ProspectOut)
def get_prospect(request: KeyedRequest, prospect_id: Id) -> Prospect:
    return get_object_or_404(schemas.prospects(), pk=prospect_id)


@router.patch("/prospects/{prospect_id}", response=ProspectOut)
@transaction.atomic
def change_prospect(request: KeyedRequest, prospect_id: Id, details: DetailsIn) -> Prospect:
    """Texts to them that have not gone yet are drafted again."""
    prospect = get_object_or_404(Prospect, pk=prospect_id)
    changed = {key: new for key, new in details.given().items() if getattr(prospect, key) != new}
    if changed:
        Prospect.objects.filter(pk=prospect_id).update(**changed)
        draft_again(prospect.pitches.all())
    return schemas.prospects().get(pk=prospect_id)


@router.delete("/prospects/{prospect_id}", response={204: None})
@transaction.atomic
def delete_prospect(request: KeyedRequest, prospect_id: Id) -> Status[None]:
    """Their consent, or their opt-out, belongs to the number and is kept."""
    prospect = get_object_or_404(Prospect, pk=prospect_id)
    discard(prospect.pitches.all())
    prospect.delete()
    return Status(204, None)


@router.get("/consents", response=list[ConsentOut])
def list_consents(request: KeyedRequest, number: Phone | None = None) -> QuerySet[Consent]:
    return narrowed(Consent.objects.all(), number=number)


@router.post("/consents", response={201: ConsentOut})
def record_consent(request: KeyedRequest, given: ConsentIn) -> Status[Consent]:
    """It does not lift an opt-out."""
    if given.given_at > timezone.now():
        raise invalid({"given_at": "That is in the future."})
    return Status(201, consent.record_consent(request.auth.tenant, **given.model_dump()))


@router.get("/campaigns", response=list[CampaignOut])
def list_campaigns(request: KeyedRequest) -> QuerySet[Any]:
    """Each with its figures."""
    return schemas.campaigns()


@router.post("/campaigns/{campaign_id}/prospects", response=CampaignOut)
@transaction.atomic
def enrol_prospects(request: KeyedRequest, campaign_id: Id, enrolment: EnrolmentIn) -> Any:
    """Have their texts drafted. None is sent until a person approves it in the console."""
    campaign = get_object_or_404(Campaign, pk=campaign_id)
    found = Prospect.objects.in_bulk(enrolment.prospect_ids)
    if missing := set(enrolment.prospect_ids) - found.keys():
        raise invalid({"prospect_ids": f"There is no prospect {min(missing)}."})
    enrol(campaign, found.values())
    return schemas.campaigns().get(pk=campaign_id)
