"""Emergencies: text dispatch at once, and start the clock for ringing the on-call list."""

from datetime import datetime, timedelta
from hashlib import sha256

from django.db import transaction
from django.utils import timezone

from calls.models import Call, Emergency
from outreach.notices.roles import Role, notify

TIME_TO_ACKNOWLEDGE = timedelta(minutes=2)


@transaction.atomic
def raise_emergency(call: Call, *, summary: str, now: datetime) -> Emergency | None:
    """Each new summary is texted once. The clock starts with the call's first. A test has none."""
    key = f"call:{call.pk}:emergency:{sha256(summary.encode()).hexdigest()[:12]}"
    notify(call.tenant, Role.DISPATCH, key=key, body=summary, emergency=True, is_test=call.is_test)
    if call.is_test:
        return None
    emergency, _ = Emergency.objects.update_or_create(
        tenant=call.tenant,
        call=call,
        defaults={"summary": summary},
        create_defaults={
            "summary": summary,
            "raised_at": now,
            "next_ring_at": now + TIME_TO_ACKNOWLEDGE,
        },
    )
    return emergency


def acknowledge(emergency: Emergency, *, by: str) -> bool:
    """Stop the ringing. True for whoever was first."""
    waiting = Emergency.objects.filter(pk=emergency.pk, acknowledged_at=None)
    first = waiting.update(acknowledged_at=timezone.now(), acknowledged_by=by, next_ring_at=None)
    emergency.refresh_from_db()
    return bool(first)
