"""Calls, loads and quotes as others see them. Money is in whole rupees."""

from datetime import date, datetime
from typing import Any, Literal, Self
from uuid import UUID

from django.db.models import F, QuerySet
from pydantic import Field

from calls.models import Call, Load
from tenants.api.inputs import narrowed
from tenants.api.outputs import Choice, LocalTime, Record


class CallOut(Record):
    id: UUID
    channel: Choice[Call.Channel] = Field(
        description="A `simulated` call is a scenario or demo history."
    )
    outbound: bool
    caller_number: str = Field(description="The other party. Empty when withheld.")
    dialled_number: str
    started_at: LocalTime
    ended_at: LocalTime | None
    disposition: str = Field(description="How it ended, such as `booked` or `message`.")
    trouble: str = Field(description="Why Ori could not take or finish it. Empty if it could.")
    result: dict[str, Any] = Field(description="What the call collected.")
    load_id: int | None
    cost: float | None = Field(description="US dollars.")


class Utterance(Record):
    at: LocalTime
    speaker: Literal["caller", "agent"]
    text: str


class CallWithTranscript(CallOut):
    transcript: list[Utterance]

    @classmethod
    def of(cls, call: Call) -> Self:
        transcript = [
            {"at": at, "speaker": speaker, "text": text}
            for at, heard, said in call.turns.values_list("at", "heard", "said")
            for speaker, text in (("caller", heard), ("agent", said))
            if text
        ]
        return cls.model_validate({**dict(CallOut.model_validate(call)), "transcript": transcript})


def calls(
    *,
    since: datetime | None = None,
    until: datetime | None = None,
    number: str | None = None,
    disposition: str | None = None,
) -> QuerySet[Call]:
    return narrowed(
        Call.objects.filter(is_test=False).defer("state", "instructions"),
        started_at__gte=since,
        started_at__lt=until,
        caller_number=number,
        disposition=disposition,
    )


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
