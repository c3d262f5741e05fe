"""Threads, texts, opt-outs, prospects and campaigns as others see them."""

from datetime import datetime
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from pydantic import Field

from outreach.models import (
    Campaign,
    Channel,
    Consent,
    Message,
    Pitch,
    Prospect,
    Suppression,
    Thread,
)
from tenants.api.inputs import narrowed
from tenants.api.outputs import Choice, LocalTime, Record
from tenants.console.search import matching

Stage = Pitch.Stage


class ThreadOut(Record):
    id: int
    address: str = Field(description="A number, or the id of a WhatsApp user who hides theirs.")
    name: str
    channel: Choice[Channel]
    attention: str = Field(description="Why it needs a person. Empty if it does not.")
    silent_until: LocalTime | None = Field(description="Until then, Ori leaves it to a person.")
    muted: bool
    paused: bool = Field(description="They may have opted out, and a person has yet to decide.")
    in_studio: bool = Field(description="Played in the studio: its texts reach no phone.")
    active_at: LocalTime


class MessageOut(Record):
    id: int
    thread_id: int | None
    appointment_id: int | None
    kind: Choice[Message.Kind] = Field(description="All but `inbound` are from the business.")
    channel: Choice[Channel]
    to: str = Field(description="For an inbound text, the business's own number.")
    body: str
    status: Choice[Message.Status]
    reason: str = Field(description="Why it was blocked, held or failed.")
    error_code: int | None = Field(description="Twilio's.")
    attempts: int
    created_at: LocalTime


class SuppressionOut(Record):
    number: str
    reason: str
    created_at: LocalTime


class ConsentOut(Record):
    id: int
    number: str
    medium: Consent.Medium
    basis: Consent.Basis
    evidence: str
    source: str
    given_at: LocalTime
    expires_at: LocalTime | None


class ProspectOut(Record):
    id: int
    number: str
    name: str
    business: str
    trade: str
    city: str
    website: str
    about: str
    source: str
    added_at: LocalTime
    stage: Choice[Stage] | None = Field(description="In their latest campaign.")
    opted_out: bool


class CampaignOut(Record):
    id: int
    name: str
    offer: str
    is_paused: bool
    prospects: int
    to_approve: int
    contacted: int
    replied: int = Field(description="Of those contacted, how many have written since.")
    interested: int
    booked: int
    opted_out: int


def threads(*, number: str | None = None, needs_person: bool | None = None) -> QuerySet[Thread]:
    real = Thread.objects.filter(is_test=False)
    rows = narrowed(real.select_related("contact").defer("state"), address=number)
    if needs_person is None:
        return rows
    return rows.exclude(attention="") if needs_person else rows.filter(attention="")


def send_log(
    *,
    number: str | None = None,
    status: Message.Status | None = None,
    since: datetime | None = None,
) -> QuerySet[Message]:
    real = Message.objects.filter(is_test=False)
    sent = real.exclude(kind=Message.Kind.INBOUND).defer("trace").order_by("-id")
    return narrowed(sent, to=number, status=status, created_at__gte=since)


def prospects(*, search: str = "", campaign_id: int | None = None) -> QuerySet[Prospect]:
    latest = Pitch.objects.filter(prospect=OuterRef("pk")).order_by("-pk")
    rows: QuerySet[Prospect] = Prospect.objects.annotate(
        stage=Subquery(latest.values("stage")[:1]),
        opted_out=Exists(Suppression.objects.filter(number=OuterRef("number"))),
    )
    if search:
        fields = ("business", "name", "number", "city", "trade")
        rows = rows.filter(matching(search, fields))
    return narrowed(rows, pitches__campaign=campaign_id)


def campaigns() -> QuerySet[Any]:
    def at(stage: Stage) -> Count:
        return Count("pitches", filter=Q(pitches__stage=stage))

    wrote_since = Thread.objects.filter(
        address=OuterRef("pitches__prospect__number"),
        last_heard_at__gte=OuterRef("pitches__contacted_at"),
    )
    return Campaign.objects.annotate(
        prospects=Count("pitches"),
        to_approve=at(Stage.READY),
        contacted=Count("pitches__contacted_at"),
        replied=Count("pitches", filter=Q(Exists(wrote_since))),
        interested=at(Stage.INTERESTED),
        booked=at(Stage.BOOKED),
        opted_out=at(Stage.OPTED_OUT),
    )
