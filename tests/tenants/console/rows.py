"""A little of everything that the console shows, with a word of the test's choosing in it."""

from datetime import timedelta
from itertools import count

from bs4 import BeautifulSoup
from django.utils import timezone

from calls.models import Call, Emergency, Turn
from outreach.models import Email, Lead, Message, Suppression
from outreach.threads.lookup import thread_for
from tenants.accounts import audit
from tenants.models import Appointment, BlockedTime, Technician
from tenants.scope import tenant_scope

NUMBERS = (f"+1416555{n:04}" for n in count(2000))
STAGES = {"waiting": 200, "recognition": 110, "dialogue": 15, "speech": 75}


def words(response):
    return " ".join(BeautifulSoup(response.text, "lxml").select_one("#main").text.split())


def busy_customer(tenant, word):
    """Someone who has rung, texted and booked, and left something in every queue."""
    now, number, own = timezone.now(), next(NUMBERS), {"tenant": tenant}
    with tenant_scope(tenant):
        thread = thread_for(tenant, number, name=word)
        thread.attention = word
        thread.save()
        rang = {**own, "caller_number": number, "channel": "phone"}
        rang["result"] = {"name": word, "job": word}
        call = Call.objects.create(**rang, disposition="message", ended_at=now, cost="0.25")
        Call.objects.create(**rang, disposition="abandoned", ended_at=now)
        Call.objects.create(**rang)
        refused = [{"text": word, "rule": "money"}]
        Turn.objects.create(**own, call=call, at=now, event={}, stage_ms=STAGES, refusals=refused)
        Emergency.objects.create(**own, call=call, summary=word, raised_at=now)
        text = {**own, "body": word, "to": number, "key": number}
        Message.objects.create(**text, thread=thread, kind="inbound", recipient="business")
        Message.objects.create(**text, recipient="caller", status="failed", reason=word)
        Email.objects.create(**own, subject=word, status="failed")
        Lead.objects.create(**own, thread=thread, name=word)
        Suppression.objects.create(**own, number=next(NUMBERS), reason=word)
        hour = {"starts_at": now, "ends_at": now + timedelta(hours=1)}
        technician = Technician.objects.create(**own, name=word)
        Appointment.objects.create(
            **own, **hour, key=number, name=word, technician=technician, contact=thread.contact
        )
        BlockedTime.objects.create(**own, **hour, technician=technician, reason=word)
        audit.record(thread, word, by=word)
        return thread.contact
