"""Loads, their rounds of calls and their quotes. Money is in whole rupees."""

from decimal import Decimal
from typing import Annotated

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Status
from pydantic import Field

from calls.api.schemas import LoadOut, QuoteOut, TransporterOut, loads
from calls.loads import awards, rounds
from calls.loads.quotes import quotes
from calls.models import Load, Negotiation, Transporter
from calls.negotiation.rupees import FEWEST_RUPEES, MOST_RUPEES, MOST_TONNES
from calls.negotiation.state import Terms
from calls.telephony.dialling import begin_dialling
from tenants.api.errors import Refusal, invalid
from tenants.api.inputs import Body, Day, Id, Search, StrictId, Text
from tenants.api.outputs import Record
from tenants.api.routes import Area, KeyedRequest, Routes

router = Routes(Area.LOADS)

Rupees = Annotated[int, Field(strict=True, ge=FEWEST_RUPEES, le=MOST_RUPEES)]


class LoadIn(Body):
    origin: Text = Field(min_length=1, max_length=60, examples=["Delhi"])
    destination: Text = Field(min_length=1, max_length=60, examples=["Jaipur"])
    truck: Text = Field(min_length=1, max_length=60, examples=["32 ft container"])
    tonnes: float = Field(strict=True, ge=0.1, le=MOST_TONNES)
    goods: Text = Field(min_length=1, max_length=100)
    loading_on: Day
    payment: Text = Field("", max_length=200)
    reference: Text = Field("", max_length=60)
    anchor: Rupees | None = None
    concession: Rupees | None = None
    ceiling: Rupees | None = Field(
        None, description="With none, the lane's history sets all three."
    )


class RoundIn(Body):
    transporter_ids: Annotated[list[StrictId], Field(min_length=1, max_length=200)]


class RoundOut(Record):
    quotes: list[QuoteOut]


class AwardIn(Body):
    quote_id: StrictId
    rupees: Rupees = Field(description="The rate that they confirmed, in case it has changed.")


@router.get("/transporters", response=list[TransporterOut])
def list_transporters(request: KeyedRequest) -> QuerySet[Transporter]:
    return Transporter.objects.all()


@router.get("/loads", response=list[LoadOut])
def list_loads(
    request: KeyedRequest, is_open: bool | None = None, reference: Search | None = None
) -> QuerySet[Load]:
    """Newest first."""
    return loads(is_open=is_open, reference=reference)


@router.post("/loads", response={201: LoadOut})
def add_load(request: KeyedRequest, given: LoadIn) -> Status[Load]:
    """Nobody is rung until a round is started."""
    facts = given.model_dump() | {"tonnes": Decimal(f"{given.tonnes:.2f}")}
    load = Load(tenant=request.auth.tenant, **facts)
    load.clean()
    load.save()
    return Status(201, loads().get(pk=load.pk))


@router.get("/loads/{load_id}", response=LoadOut)
def get_load(request: KeyedRequest, load_id: Id) -> Load:
    return get_object_or_404(loads(), pk=load_id)


@router.get("/loads/{load_id}/quotes", response=list[QuoteOut])
def list_quotes(request: KeyedRequest, load_id: Id) -> QuerySet[Negotiation]:
    """The lowest total first, then confirmed rates whose extras are not known, then the rest."""
    return quotes(get_object_or_404(Load, pk=load_id))


@router.post("/loads/{load_id}/round", response=RoundOut)
def start_round(request: KeyedRequest, load_id: Id, asked: RoundIn) -> RoundOut:
    """Ring these transporters in calling hours. For one who may not be rung, `note` says why."""
    load = get_object_or_404(Load, pk=load_id)
    found = Transporter.objects.in_bulk(asked.transporter_ids)
    if missing := set(asked.transporter_ids) - found.keys():
        raise invalid({"transporter_ids": f"There is no transporter {min(missing)}."})
    try:
        rounds.start_round(load, found.values(), now=timezone.now())
    except rounds.CannotStart as error:
        raise Refusal(409, str(error)) from error
    begin_dialling(load.tenant_id)
    return RoundOut.model_validate({"quotes": list(quotes(load))})


@router.delete("/loads/{load_id}/round", response={204: None})
def stop_round(request: KeyedRequest, load_id: Id) -> Status[None]:
    """Calls under way finish, and no more are placed."""
    rounds.stop_round(get_object_or_404(Load, pk=load_id))
    return Status(204, None)


@router.post("/loads/{load_id}/award", response=LoadOut)
def award_load(request: KeyedRequest, load_id: Id, given: AwardIn) -> Load:
    """Close the load at a confirmed rate, and text all who quoted. Other rates take a person."""
    quote = get_object_or_404(Negotiation, load=load_id, pk=given.quote_id)
    if not quote.confirmed or quote.per_trip != given.rupees:
        raise Refusal(409, "They have not confirmed that rate.", code="not_confirmed")
    in_all = given.rupees + Terms(**quote.terms).extras(given.rupees)
    if in_all > (quote.load.ceiling or in_all):
        raise Refusal(409, "With tolls and GST, that is above the ceiling.", code="above_ceiling")
    try:
        by = f"API key {request.auth.name}"
        awards.award(quote, rupees=given.rupees, by=by, now=timezone.now())
    except awards.AlreadyClosed as error:
        raise Refusal(409, str(error)) from error
    return loads().get(pk=load_id)


@router.post("/loads/{load_id}/call-off", response=LoadOut)
def call_off_load(request: KeyedRequest, load_id: Id) -> Load:
    """Close the load, and text those who quoted."""
    try:
        awards.call_off(get_object_or_404(Load, pk=load_id), now=timezone.now())
    except awards.AlreadyClosed as error:
        raise Refusal(409, str(error)) from error
    return loads().get(pk=load_id)
