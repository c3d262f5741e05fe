"""A text as Twilio's API takes it."""

import json
from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse

from ori.net.twilio import RETRIES
from outreach.compliance.quiet_hours import next_closing
from outreach.compliance.rules import in_whatsapp_window
from outreach.models import Channel, Message
from outreach.models.setup import setup_for
from tenants.booking_page.links import unmasked

# WhatsApp's limit is on a template with its placeholder filled. It approves none that is only a
# placeholder, so room is left for the template's own words.
LONGEST_TEMPLATE = 1024
TEMPLATE_WORDS = 200
LONGEST_VALIDITY_S = 36000


def envelope(message: Message, now: datetime) -> dict[str, Any]:
    if message.channel == Channel.WHATSAPP:
        return _whatsapp(message, now) | _callback(message)
    fields: dict[str, Any] = {"to": message.to, "from_": _line(message), "body": _body(message)}
    if message.kind == Message.Kind.CAMPAIGN:
        # Or a long queue at Twilio could deliver it in their quiet hours.
        left = next_closing(message.to, now, message.tenant.zone) - now
        fields["validity_period"] = min(max(int(left.total_seconds()), 6), LONGEST_VALIDITY_S)
    return fields | _callback(message)


def _body(message: Message) -> str:
    """Only the customer gets the working link to their booking."""
    if message.appointment and message.recipient == Message.Recipient.CALLER:
        return unmasked(message.body, message.appointment)
    return message.body


def _line(message: Message) -> str:
    """A business with several numbers answers from the one that was texted."""
    tenant, texted = message.tenant, None
    if message.thread:
        heard = message.thread.messages.filter(kind=Message.Kind.INBOUND, channel=message.channel)
        texted = heard.values_list("to", flat=True).last()
    return texted if texted and tenant.number_set.filter(e164=texted).exists() else tenant.line


def _whatsapp(message: Message, now: datetime) -> dict[str, Any]:
    setup = setup_for(message.tenant)
    sender = setup.whatsapp_number or _line(message)
    fields = {"to": f"whatsapp:{message.to}", "from_": f"whatsapp:{sender}"}
    one_line = " ".join(_body(message).split())  # A variable may hold no line break.
    template = ""
    if not in_whatsapp_window(message.thread, now):
        template = setup.late_template
    elif message.kind == Message.Kind.REPLY and len(one_line) + TEMPLATE_WORDS <= LONGEST_TEMPLATE:
        template = setup.button_template
    if not template:
        return fields | {"body": _body(message)}
    return fields | {"content_sid": template, "content_variables": json.dumps({"1": one_line})}


def _callback(message: Message) -> dict[str, str]:
    if urlsplit(settings.ORI_PUBLIC_URL).hostname == "localhost":
        return {}  # Twilio could never reach it.
    path = reverse("message-status", args=[message.reference])
    return {"status_callback": f"{settings.ORI_PUBLIC_URL}{path}{RETRIES}"}
