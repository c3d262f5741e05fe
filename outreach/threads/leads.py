"""Leads: who wrote and what about, kept up to date as they write."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import Q
from django.db.models.signals import post_save
from django.utils import timezone
from django.utils.text import Truncator

from ori.net.downloads import csv_of
from outreach.models import Lead, Message, Thread
from tenants.models import Appointment, Contact, Tenant

COLUMNS = ["First wrote", "Name", "Number", "Email", "Summary", "Booked for", "Business"]
LONGEST_SUMMARY = 600


def connect() -> None:
    """By signal and not by event: a lead must not lag the diary, even with the workers down."""
    post_save.connect(_appointment_saved, Appointment)
    post_save.connect(_contact_saved, Contact)


def note_lead(
    thread: Thread, now: datetime, *, summary: str = "", booked_for: datetime | None = None
) -> Lead:
    """With no `summary`, the lead keeps what it has, or starts from their last message.

    `booked_for` counts only on a test thread, whose bookings are not in the diary.
    """
    lead = Lead.objects.filter(thread=thread).first() or Lead(
        tenant=thread.tenant, thread=thread, created_at=now
    )
    before = (lead.name, lead.email, lead.booked_for)
    if thread.contact:
        lead.name, lead.email = thread.contact.name, thread.contact.email
    if summary:
        lead.summary, lead.booked_for = summary, booked_for
    elif not lead.summary and (last := thread.messages.filter(kind=Message.Kind.INBOUND).last()):
        lead.summary = f'Wrote: "{last.body}"'
    if not thread.is_test:
        lead.booked_for = _in_the_diary(lead, now)
    lead.summary, lead.updated_at = Truncator(lead.summary).chars(LONGEST_SUMMARY), now
    if (lead.name, lead.email, lead.booked_for) != before:
        lead.sheet = Lead.Sheet.PENDING
    lead.save()
    return lead


def _in_the_diary(lead: Lead, now: datetime) -> datetime | None:
    """Their next visit, or else the last that they have had since they first wrote."""
    thread = lead.thread
    here = Q(key__startswith=f"thread:{thread.pk}:")
    theirs = Appointment.objects.filter(
        Q(caller_number=thread.number) if thread.number else here,
        tenant=lead.tenant_id,
        status=Appointment.Status.BOOKED,
        starts_at__gt=lead.created_at,
    ).values_list("starts_at", flat=True)
    return theirs.filter(starts_at__gt=now).first() or theirs.last()


def _appointment_saved(instance: Appointment, **_: Any) -> None:
    if instance.status == Appointment.Status.HELD:
        return
    # By its time as well, in case its number has just been corrected.
    concerned = Q(thread__address=instance.caller_number) | Q(booked_for=instance.starts_at)
    if instance.key.startswith("thread:"):
        concerned |= Q(thread=instance.key.split(":")[1])
    leads = Lead.objects.filter(concerned, tenant=instance.tenant_id, thread__is_test=False)
    for lead in leads.select_related("thread"):
        if (booked_for := _in_the_diary(lead, timezone.now())) != lead.booked_for:
            leads.filter(pk=lead.pk).update(booked_for=booked_for, sheet=Lead.Sheet.PENDING)


def _contact_saved(instance: Contact, created: bool, **_: Any) -> None:
    if not created:
        details = {"name": instance.name, "email": instance.email}
        behind = Lead.objects.filter(thread__contact=instance).exclude(**details)
        behind.update(**details, sheet=Lead.Sheet.PENDING)


def row(lead: Lead) -> list[str]:
    tenant = lead.tenant
    return [
        _local(lead.created_at, tenant),
        lead.name,
        lead.thread.address,
        lead.email,
        lead.summary,
        _local(lead.booked_for, tenant),
        tenant.name,
    ]


def as_csv(leads: Iterable[Lead]) -> bytes:
    return csv_of(COLUMNS, map(row, leads)).encode()


def _local(moment: datetime | None, tenant: Tenant) -> str:
    return f"{moment.astimezone(tenant.zone):%Y-%m-%d %H:%M}" if moment else ""
