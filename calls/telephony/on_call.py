"""Ringing the on-call list about an emergency, until someone acknowledges it."""

import logging
from datetime import datetime

from django.utils import timezone
from requests import RequestException
from twilio.base.exceptions import TwilioException

from calls.conversation.emergencies import TIME_TO_ACKNOWLEDGE
from calls.models import Emergency
from calls.telephony import twiml
from tenants.business.twilio_account import twilio_for
from tenants.scope import across_tenants, tenant_scope

logger = logging.getLogger(__name__)


ROUNDS = 3


def ring_on_call(now: datetime | None = None) -> None:
    """Ring the next person about each emergency whose time is up. The clock is the database's."""
    now = now or timezone.now()
    with across_tenants():
        due = list(Emergency.objects.filter(next_ring_at__lte=now).select_related("tenant", "call"))
    for emergency in due:
        with tenant_scope(emergency.tenant):
            _ring_next(emergency, now)


def _ring_next(emergency: Emergency, now: datetime) -> None:
    tenant, call = emergency.tenant, emergency.call
    unclaimed = Emergency.objects.filter(pk=emergency.pk, next_ring_at=emergency.next_ring_at)
    others = tenant.on_call_numbers or [tenant.owner_number, tenant.transfer_target]
    listed = dict.fromkeys([*tenant.on_rota(emergency.raised_at), *others])
    people = [number for number in listed if call.may_ring(number)]
    twilio = twilio_for(tenant)
    if not (people and twilio and tenant.line):
        unclaimed.update(next_ring_at=None)
        return
    rings = emergency.rings + 1
    again_at = now + TIME_TO_ACKNOWLEDGE if rings < ROUNDS * len(people) else None
    if not unclaimed.update(rings=rings, next_ring_at=again_at):
        return
    try:
        twilio.client.calls.create(
            to=people[emergency.rings % len(people)],
            from_=tenant.line,
            twiml=twiml.ask_to_acknowledge(emergency),
            timeout=twiml.RING_S,
        )
    except (TwilioException, RequestException, ValueError) as error:
        logger.error("Could not ring anyone about emergency %s: %s", emergency.pk, error)
        if again_at:
            Emergency.objects.filter(pk=emergency.pk, acknowledged_at=None).update(next_ring_at=now)
