"""What Twilio posts: incoming texts, and news of outgoing ones."""

import re
from collections.abc import Iterator
from contextlib import suppress
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseForbidden, QueryDict
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from ori.language.phones import caller_id
from outreach.inbound.receiving import Inbound, receive
from outreach.models import Channel, Message
from outreach.sending.delivery import record
from outreach.threads.attachments import Media, Pin
from tenants.business.twilio_account import is_from_twilio
from tenants.models import Tenant
from tenants.scope import across_tenants, tenant_scope

STATUSES = {
    **dict.fromkeys(["accepted", "scheduled", "queued", "sending", "sent"], Message.Status.SENT),
    **dict.fromkeys(["delivered", "read"], Message.Status.DELIVERED),
    **dict.fromkeys(["undelivered", "failed", "canceled"], Message.Status.FAILED),
}

MOST_MEDIA = 10

_HIDDEN_WHATSAPP_USER = re.compile(r"[A-Z]{2}\.[A-Za-z0-9.]{1,140}")


@csrf_exempt
@require_POST
def incoming(request: HttpRequest) -> HttpResponse:
    """The reply is sent later through the send path, and never in this response."""
    form = request.POST
    to, channel = line_of(form.get("To", ""))
    if (tenant := whose(to, channel)) is None:
        return HttpResponseForbidden()
    with tenant_scope(tenant):
        if not is_from_twilio(request, tenant):
            return HttpResponseForbidden()
        sender, sid = sender_of(form.get("From", ""), tenant), form.get("MessageSid", "")
        if sender and re.fullmatch(r"\w{1,64}", sid):
            inbound = Inbound(
                sid=sid,
                sender=sender,
                to=to,
                body=form.get("Body", ""),
                attached=[*_media(form), *_pins(form)],
                channel=channel,
                button=form.get("ButtonPayload", ""),
                answered_by_twilio=form.get("OptOutType", ""),
            )
            receive(tenant, inbound, timezone.now())
    return HttpResponse("<Response/>", content_type="text/xml")


@csrf_exempt
@require_POST
def message_status(request: HttpRequest, reference: UUID) -> HttpResponse:
    with across_tenants():
        message = get_object_or_404(Message.objects.select_related("tenant"), reference=reference)
    with tenant_scope(message.tenant):
        if not is_from_twilio(request, message.tenant):
            return HttpResponseForbidden()
        if status := STATUSES.get(request.POST.get("MessageStatus", "")):
            code = request.POST.get("ErrorCode", "")
            record(
                message,
                status,
                reason="It could not be delivered." if status == Message.Status.FAILED else "",
                error_code=int(code) if code.isdecimal() else None,
                carrier_sid=request.POST.get("MessageSid", ""),
            )
    return HttpResponse(status=204)


def line_of(written: str) -> tuple[str, Channel]:
    scheme, _, number = written.replace("\0", "").rpartition(":")
    return number, Channel.WHATSAPP if scheme == "whatsapp" else Channel.SMS


def whose(to: str, channel: Channel) -> Tenant | None:
    with across_tenants():
        tenant = Tenant.objects.filter(number_set__e164=to).first()
        if tenant is None and to and channel == Channel.WHATSAPP:
            return Tenant.objects.filter(textingsetup_set__whatsapp_number=to).first()
        return tenant


def sender_of(written: str, tenant: Tenant) -> str | None:
    """None for a short code or a name, which cannot be answered."""
    address = written.removeprefix("whatsapp:")
    if address != written and _HIDDEN_WHATSAPP_USER.fullmatch(address):
        return address
    return caller_id(address, tenant.region)


def _media(form: QueryDict) -> Iterator[Media]:
    for n in range(MOST_MEDIA):
        if url := form.get(f"MediaUrl{n}"):
            named = re.search(r"/Media/(ME\w{32})$", url)
            yield Media(named[1] if named else "", form.get(f"MediaContentType{n}", ""))


def _pins(form: QueryDict) -> Iterator[Pin]:
    with suppress(ValueError):
        latitude, longitude = float(form.get("Latitude", "")), float(form.get("Longitude", ""))
        if abs(latitude) <= 90 and abs(longitude) <= 180:
            yield Pin(latitude, longitude, form.get("Address", ""), form.get("Label", ""))
