"""Loads and quotes as others see them. Money is in whole rupees."""

from datetime import date
from typing import Any

from django.db.models import F, QuerySet
from pydantic import Field

from calls.loads.models import Load
from tenants.api.inputs import narrowed
from tenants.api.outputs import LocalTime, Record


class TransporterOut(Record):
    id: int
    name: str
    phone: str


class LoadOut(Record):
    id: int
    reference: str
    origin: str
    destination: str
    truck: str
    tonnes: float
    goods: str
    loading_on: date
    payment: str
    anchor: int | None
    concession: int | None
    ceiling: int | None
    closed_at: LocalTime | None
    awarded_to: int | None = Field(description="The transporter's id.")
    awarded_rupees: int | None
    saving: int | None = Field(
        description="The ceiling less the award and its confirmed tolls and GST. May be negative."
    )


class QuoteOut(Record):
    id: int
    load_id: int
    transporter: TransporterOut
    outcome: str = Field(description="How their last call ended.")
    per_trip: int | None
    per_ton: int | None
    confirmed: bool = Field(description="Read back to them and agreed to.")
    total: int | None = Field(description="With tolls and GST. Null while either is not known.")
    terms: dict[str, Any] = Field(description="They count if `confirmed`. `words` are their own.")
    in_round: bool = Field(description="Whether Ori may still ring them.")
    note: str = Field(description="What keeps Ori from ringing.")


def loads(*, is_open: bool | None = None, reference: str | None = None) -> QuerySet[Load]:
    rows: QuerySet[Load] = Load.objects.annotate(
        awarded_to=F("award__transporter"),
        awarded_rupees=F("award__rupees"),
        saving=F("ceiling") - F("award__rupees") - F("award__extras"),
    )
    return narrowed(rows, closed_at__isnull=is_open, reference=reference)
