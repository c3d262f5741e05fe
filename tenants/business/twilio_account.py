"""Whose Twilio account a business uses, and whether a request came from it."""

import logging

from django.conf import settings
from django.http import HttpRequest
from twilio.request_validator import SIGNATURE_HEADER, SIGNATURE_SETTINGS_HEADER

from ori.net.twilio import Twilio
from tenants.models import Tenant, TwilioAccount

log = logging.getLogger(__name__)


def twilio_for(tenant: Tenant) -> Twilio | None:
    """The business's own account, else the deployment's."""
    own = TwilioAccount.objects.filter(tenant=tenant).values_list("account_sid", "auth_token")
    sid, token = own.first() or (settings.TWILIO_ACCOUNT_SID, settings.TWILIO_AUTH_TOKEN)
    return Twilio(sid, token) if sid and token else None


def is_from_twilio(request: HttpRequest, tenant: Tenant) -> bool:
    twilio, url = twilio_for(tenant), settings.ORI_PUBLIC_URL + request.get_full_path()
    if twilio and twilio.is_signed(url, request.POST, request.headers.get(SIGNATURE_HEADER, "")):
        return True
    if SIGNATURE_SETTINGS_HEADER in request.headers:
        log.error("A request for %s has a Webhook Rule's signature. Run `ori doctor`.", tenant.slug)
    return False
