"""Whether a number can take texts. Twilio cannot say for Canadian ones, so a person often must."""

import logging
from decimal import Decimal

import requests
from django.db import transaction
from django.utils import timezone
from twilio.base.exceptions import TwilioException

from ori.language.phones import can_receive_texts
from outreach.models import Line, Message
from outreach.sending.send import enqueue
from tenants.business.spend import OverBudget, reserve
from tenants.business.twilio_account import twilio_for
from tenants.models import Tenant, User

log = logging.getLogger(__name__)

LOOKUP_COST = Decimal("0.008")  # An estimate.
KINDS = {
    "mobile": Line.Kind.MOBILE,
    **dict.fromkeys(["nonFixedVoip", "personal"], Line.Kind.VOIP),
    **dict.fromkeys(
        ["landline", "tollFree", "premium", "sharedCost", "uan", "voicemail", "pager"],
        Line.Kind.LANDLINE,
    ),
}


def look_up(tenant: Tenant, number: str) -> Line:
    """Twilio is asked once for each number. This uses the network: hold no transaction."""
    line, _ = Line.objects.get_or_create(tenant=tenant, number=number)
    if line.looked_up_at is None and (kind := _ask(tenant, number)):
        line.kind, line.looked_up_at = kind, timezone.now()
        line.save(update_fields=["kind", "looked_up_at"])
        if not line.awaits_approval:
            _release(tenant, number)
    return line


@transaction.atomic
def approve(tenant: Tenant, number: str, *, by: User | None) -> None:
    """A person vouches for a number of unknown type, and the texts held for it move on."""
    approval = {"approved_at": timezone.now(), "approved_by": by}
    Line.objects.update_or_create(tenant=tenant, number=number, defaults=approval)
    _release(tenant, number)


def _ask(tenant: Tenant, number: str) -> Line.Kind | None:
    if not can_receive_texts(number):
        return Line.Kind.LANDLINE
    if (twilio := twilio_for(tenant)) is None:
        return None
    try:
        reserve(tenant, LOOKUP_COST, purpose="line type")
        found = twilio.client.lookups.v2.phone_numbers(number).fetch(
            fields="line_type_intelligence"
        )
    except (OverBudget, TwilioException, requests.RequestException, ValueError) as error:
        log.warning("A line type could not be looked up: %s", error)
        return None
    return KINDS.get((found.line_type_intelligence or {}).get("type", ""), Line.Kind.UNKNOWN)


def _release(tenant: Tenant, number: str) -> None:
    held = Message.objects.filter(tenant=tenant, to=number, status=Message.Status.HELD)
    for message in list(held):
        held.filter(pk=message.pk).update(status=Message.Status.QUEUED, reason="")
        enqueue(message)
