"""Placing a call, through whichever carrier the business has."""

import logging
from dataclasses import dataclass

from django.conf import settings
from requests import RequestException, post
from twilio.base.exceptions import TwilioException, TwilioRestException

from calls.models import Call, ExotelAccount
from calls.telephony import twiml
from calls.telephony.exotel import addresses
from ori.net.twilio import TIMEOUT_S, Twilio
from tenants.business.twilio_account import twilio_for
from tenants.models import Tenant

logger = logging.getLogger(__name__)

RING_S = 30
# The carrier cuts a call this long after Ori should have.
BACKSTOP_S = 90


class NotPlaced(Exception):
    """The carrier refused, so no phone rang."""


@dataclass(frozen=True)
class TwilioCarrier:
    twilio: Twilio
    line: str

    def place(self, call: Call) -> str:
        """The call's SID, or "" if there is no knowing whether it was placed."""
        try:
            placed = self.twilio.client.calls.create(
                to=call.caller_number,
                from_=self.line,
                url=twiml.webhook_url("answered", call.pk),
                status_callback=twiml.webhook_url("finished", call.pk),
                # Twilio reports a machine after its tone, so Ori's message is recorded whole.
                machine_detection="DetectMessageEnd",
                timeout=RING_S,
                time_limit=_longest_s(call),
            )
        except (TwilioException, RequestException, ValueError) as error:
            if isinstance(error, TwilioRestException) and error.status < 500:
                raise NotPlaced(f"Twilio refused the call: {error.msg}") from error
            logger.warning("Twilio did not confirm call %s: %r", call.pk, error)
            return ""
        return str(placed.sid)


@dataclass(frozen=True)
class ExotelCarrier:
    account: ExotelAccount
    line: str

    def place(self, call: Call) -> str:
        """The call's SID, or "" if there is no knowing whether it was placed."""
        account = self.account
        api = settings.EXOTEL_API_URL or f"https://{account.region}"
        form = {
            # To Exotel, "From" is whoever is rung first.
            "From": call.caller_number,
            # Exotel knows an Indian ExoPhone as it is dialled within India.
            "CallerId": self.line.replace("+91", "0"),
            "StreamUrl": addresses.stream_url(account, call),
            "StreamType": "bidirectional",
            "StatusCallback": addresses.status_url(account, call),
            "TimeLimit": _longest_s(call),
        }
        try:
            response = post(
                f"{api}/v1/Accounts/{account.account_sid}/Calls/connect.json",
                form,
                auth=(account.api_key, account.api_token),
                timeout=TIMEOUT_S,
            )
            if 400 <= response.status_code < 500:
                cause = " ".join(response.text.split())[:200]
                raise NotPlaced(f"Exotel refused the call ({response.status_code}): {cause}")
            response.raise_for_status()
            return str(response.json()["Call"]["Sid"])
        except (RequestException, ValueError, LookupError, TypeError) as error:
            logger.warning("Exotel did not confirm call %s: %r", call.pk, error)
            return ""


Carrier = TwilioCarrier | ExotelCarrier


def carrier_for(tenant: Tenant) -> Carrier | None:
    if account := ExotelAccount.objects.filter(tenant=tenant).first():
        return ExotelCarrier(account, account.exophone)
    twilio = twilio_for(tenant)
    return TwilioCarrier(twilio, tenant.line) if twilio and tenant.line else None


def _longest_s(call: Call) -> int:
    return 60 * call.tenant.max_call_minutes + BACKSTOP_S
