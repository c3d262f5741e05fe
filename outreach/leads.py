"""Leads: who wrote and what about, kept up to date as they write."""

from collections.abc import Iterable
from datetime import datetime

from django.utils.text import Truncator

from ori.exports import csv_of
from outreach.models import Lead, Message, Thread
from tenants.models import Tenant

COLUMNS = ["First wrote", "Name", "Number", "Email", "Summary", "Booked for", "Business"]
LONGEST_SUMMARY = 600


def note_lead(
    thread: Thread, now: datetime, *, summary: str = "", booked_for: datetime | None = None
) -> Lead:
    """With no `summary`, the lead keeps what it has, or starts from their last message."""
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
    lead.summary, lead.updated_at = Truncator(lead.summary).chars(LONGEST_SUMMARY), now
    if (lead.name, lead.email, lead.booked_for) != before:
        lead.sheet = Lead.Sheet.PENDING
    lead.save()
    return lead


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
