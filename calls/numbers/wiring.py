"""How Twilio has a number set up, against how Ori needs it.

The doctor reports what is found here, and the console offers to make the changes.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import phonenumbers
from django.conf import settings
from django.urls import reverse
from twilio.rest.messaging.v2.channels_sender import ChannelsSenderList

from calls.numbers import fallback
from ori.net.twilio import FAULTS, RETRIES, Twilio
from ori.ops.doctor import Finding, fail, warn
from outreach.models.setup import setup_for
from tenants.models import Tenant

IN_THE_CONSOLE = "Put it right under Settings → Phone line."
INCOMING_CALL, INCOMING_TEXT = "telephony:incoming", "message-incoming"
# Twilio's label, Ori's view, and the number's fields for the address and the method.
CALL_WEBHOOKS = [
    ("A call comes in", INCOMING_CALL, "voice_url", "voice_method"),
    ("Call status changes", "telephony:status", "status_callback", "status_callback_method"),
]
TEXT_WEBHOOK = ("A message comes in", INCOMING_TEXT, "sms_url", "sms_method")
OVERRIDES = {
    "voice_application_sid": "TwiML app for calls",
    "trunk_sid": "SIP trunk",
    "sms_application_sid": "TwiML app for texts",
}


@dataclass(frozen=True)
class Change:
    label: str
    was: str
    will_be: str
    # Either fields of the number, which are set together, or a request of its own.
    fields: dict[str, str] = field(default_factory=dict)
    make: Callable[[], object] | None = None
    caution: str = ""


@dataclass(frozen=True)
class Fault:
    finding: Finding
    change: Change | None = None


def address_of(view: str) -> str:
    return settings.ORI_PUBLIC_URL + reverse(view)


def find(twilio: Twilio, e164: str) -> Any:
    """The account's record of the number, or None. Twilio's filter also matches a part of one."""
    listed = twilio.client.incoming_phone_numbers.list(phone_number=e164)
    return next((each for each in listed if each.phone_number == e164), None)


def faults(tenant: Tenant, twilio: Twilio, number: Any) -> Iterator[Fault]:
    e164 = number.phone_number
    if not number.capabilities.get("voice"):
        yield Fault(fail(f"{e164} cannot take calls.", "Buy a number that has Voice and SMS."))
    if not number.capabilities.get("sms"):
        yield Fault(warn(f"{e164} cannot send texts.", "Buy a number that has Voice and SMS."))
    yield from own_faults(tenant, number)
    if number.capabilities.get("sms"):
        yield from _asking("Messaging Services", _service_faults(twilio, number))
        yield from _asking("toll-free verification", _toll_free_faults(twilio, number))
    if (setup_for(tenant).whatsapp_number or e164) == e164 or e164 == tenant.line:
        yield from _asking("WhatsApp senders", _sender_faults(tenant, twilio, e164))


def own_faults(tenant: Tenant, number: Any) -> Iterator[Fault]:
    """Those in the number's own fields, which takes no request."""
    e164 = number.phone_number
    for name, label in OVERRIDES.items():
        if given := getattr(number, name):
            detail = f"{e164} is given to a {label}, so Twilio ignores its webhooks."
            yield Fault(fail(detail, IN_THE_CONSOLE), Change(label, given, "None", {name: ""}))
    webhooks = [*CALL_WEBHOOKS, TEXT_WEBHOOK] if number.capabilities.get("sms") else CALL_WEBHOOKS
    for label, view, url_field, method_field in webhooks:
        url, wanted = getattr(number, url_field), address_of(view) + RETRIES
        if finding := _webhook_finding(e164, label, view, url, getattr(number, method_field)):
            fields = {url_field: wanted, method_field: "POST"}
            yield Fault(finding, Change(label, url or "", wanted, fields))
    yield from _fallback_faults(tenant, number)


def calls_go_to(twilio: Twilio, e164: str) -> str:
    """The address to which Twilio posts a number's calls, or ""."""
    number = find(twilio, e164)
    url = number and not (number.voice_application_sid or number.trunk_sid) and number.voice_url
    return str(url or "").partition("#")[0]


def texts_go_to(twilio: Twilio, address: str) -> str:
    """The address to which Twilio posts a number's or a WhatsApp sender's texts, or ""."""
    if address.startswith("whatsapp:"):
        sender = _sender(twilio, address)
        url = sender and (sender.webhook or {}).get("callback_url")
    elif (service := _service_of(twilio, address)[0]) and not service.use_inbound_webhook_on_number:
        url = service.inbound_request_url
    else:
        number = find(twilio, address)
        url = number and not number.sms_application_sid and number.sms_url
    return str(url or "").partition("#")[0]


def _asking(about: str, found: Iterator[Fault]) -> Iterator[Fault]:
    try:
        yield from found
    except FAULTS:
        yield Fault(warn(f"Twilio would not tell of its {about}.", "Check again in a minute."))


def _webhook_finding(
    e164: str, label: str, view: str, url: str | None, method: str | None
) -> Finding | None:
    wanted = address_of(view)
    fix = f"{IN_THE_CONSOLE} It must be {wanted}{RETRIES} with HTTP POST."
    address, _, retries = (url or "").partition("#")
    if address != wanted:
        return fail(f"“{label}” for {e164} is {address or 'empty'}.", fix)
    if (method or "POST").upper() != "POST":
        return fail(f"“{label}” for {e164} uses {method}.", fix)
    if not retries:
        return warn(f"Twilio will not repeat a failed “{label}” request for {e164}.", fix)
    return None


def _fallback_faults(tenant: Tenant, number: Any) -> Iterator[Fault]:
    """One that the owner hosts elsewhere, such as a TwiML Bin, is left alone."""
    e164, url, wanted = number.phone_number, number.voice_fallback_url or "", fallback.url(tenant)
    if not url or url.startswith(f"{settings.ORI_PUBLIC_URL}/"):
        was = url
        detail = f"{e164} has no fallback outside Ori, so callers are cut off while Ori is down."
    elif fallback.is_oris(url) and url != wanted:
        was = fallback.in_words(url)
        detail = f"The fallback of {e164} is older than the business's name or transfer number."
    else:
        return
    fields = {"voice_fallback_url": wanted, "voice_fallback_method": "POST"}
    yield Fault(
        warn(detail, f"{IN_THE_CONSOLE} Or set “Primary handler fails” to a TwiML Bin."),
        Change("If Ori is down", was, fallback.in_words(wanted), fields),
    )


def _service_of(twilio: Twilio, e164: str) -> tuple[Any, list[str]]:
    """The Messaging Service that a number is in, if any, and its other numbers."""
    for service in twilio.client.messaging.v1.services.stream():
        numbers = [each.phone_number for each in service.phone_numbers.stream(page_size=400)]
        if e164 in numbers:
            return service, [each for each in numbers if each != e164]
    return None, []


def _service_faults(twilio: Twilio, number: Any) -> Iterator[Fault]:
    service, others = _service_of(twilio, e164 := number.phone_number)
    if service is None or service.use_inbound_webhook_on_number:
        return
    url = service.inbound_request_url or ""
    if url.partition("#")[0] == address_of(INCOMING_TEXT) and service.inbound_method != "GET":
        return
    label = f"Messaging Service “{service.friendly_name}”"
    does = f"sends its texts to {url}" if url else "drops its incoming texts"
    fix = f"{IN_THE_CONSOLE} Or, in the service's Integration page, defer to the sender's webhook."
    caution = f"Its other numbers will use their own webhooks too: {', '.join(others[:10])}."
    yield Fault(
        fail(f"{e164} is in {label}, which {does}.", fix),
        Change(
            label,
            f"It {does}",
            "It leaves them to each number's webhook",
            make=partial(service.update, use_inbound_webhook_on_number=True),
            caution=caution if others else "",
        ),
    )


def _toll_free_faults(twilio: Twilio, number: Any) -> Iterator[Fault]:
    e164 = number.phone_number
    kind = phonenumbers.number_type(phonenumbers.parse(e164))
    if not e164.startswith("+1") or kind != phonenumbers.PhoneNumberType.TOLL_FREE:
        return
    verifications = twilio.client.messaging.v1.tollfree_verifications
    statuses = {each.status for each in verifications.list(tollfree_phone_number_sid=number.sid)}
    if "TWILIO_APPROVED" in statuses:
        return
    if statuses - {"TWILIO_REJECTED"}:
        state, fix = "is still being verified", "Wait for Twilio's review, or use a local number."
    else:
        state = "was refused verification" if statuses else "is not verified"
        fix = "Submit its toll-free verification in Twilio's console."
    detail = f"Toll-free {e164} {state}, so its texts to the US and Canada fail with error 30032."
    yield Fault(fail(detail, fix))


def _sender(twilio: Twilio, address: str) -> Any:
    senders = twilio.client.messaging.v2.channels_senders.stream(channel="whatsapp")
    return next((each for each in senders if each.sender_id == address), None)


def _sender_faults(tenant: Tenant, twilio: Twilio, e164: str) -> Iterator[Fault]:
    named = setup_for(tenant).whatsapp_number
    number = named or e164
    if (sender := _sender(twilio, f"whatsapp:{number}")) is None:
        if named:
            fix = "Register it in Twilio's console, or correct it under Texting set-up."
            yield Fault(warn(f"{named} is not among the account's WhatsApp senders.", fix))
        return
    if not sender.status.startswith("ONLINE"):
        detail = f"WhatsApp sender {number} is {sender.status.lower().replace('_', ' ')}."
        yield Fault(fail(detail, "Open it in Twilio's console to see what it waits for."))
    label, webhook = "A WhatsApp message comes in", sender.webhook or {}
    url, method = webhook.get("callback_url"), webhook.get("callback_method")
    if finding := _webhook_finding(number, label, INCOMING_TEXT, url, method):
        wanted = address_of(INCOMING_TEXT) + RETRIES
        update = ChannelsSenderList.MessagingV2ChannelsSenderRequestsUpdate(
            {"webhook": webhook | {"callback_url": wanted, "callback_method": "POST"}}
        )
        yield Fault(finding, Change(label, url or "", wanted, make=partial(sender.update, update)))
