"""The Twilio SDK, handed one account's credentials."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.conf import settings
from requests import RequestException, Timeout
from twilio.base.exceptions import TwilioException
from twilio.http.http_client import TwilioHttpClient
from twilio.request_validator import RequestValidator
from twilio.rest import Client

TIMEOUT_S = 10.0
LONGEST_DOWNLOAD_S = 60
# Twilio repeats a failed request only when asked to. Every webhook of Ori's is safe to repeat.
RETRIES = "#rc=2&rp=ct,rt,5xx"
# A refusal, no answer, or an answer that is not JSON, such as a proxy's page.
FAULTS = (TwilioException, RequestException, ValueError)


class TooLarge(ValueError):
    pass


@dataclass(frozen=True)
class Twilio:
    account_sid: str
    auth_token: str = field(repr=False)

    @cached_property
    def client(self) -> Client:
        """It never retries by itself: Twilio would take a repeat for a second text or call."""
        http = TwilioHttpClient(timeout=TIMEOUT_S)
        client = Client(self.account_sid, self.auth_token, http_client=http)
        client.api.base_url = settings.TWILIO_API_URL
        client.lookups.base_url = settings.TWILIO_LOOKUP_URL
        for product in ("content", "messaging", "pricing", "webhooks"):
            # Their hosts are named as the main one is, in every region.
            beside = settings.TWILIO_API_URL.replace("//api.", f"//{product}.")
            getattr(client, product).base_url = beside
        return client

    def download(self, resource: str, *, most_bytes: int) -> bytes:
        """By its path in the account, so that the token goes to no address that a request named."""
        url = f"{settings.TWILIO_API_URL}/2010-04-01/Accounts/{self.account_sid}/{resource}"
        session, data = self.client.http_client.session, bytearray()
        deadline = time.monotonic() + LONGEST_DOWNLOAD_S
        with session.get(url, auth=self.client.auth, timeout=TIMEOUT_S, stream=True) as response:
            response.raise_for_status()
            for block in response.iter_content(2**16):
                data += block
                if len(data) > most_bytes:
                    raise TooLarge
                if time.monotonic() > deadline:
                    raise Timeout
        return bytes(data)

    def is_signed(self, url: str, params: Mapping[str, Any], signature: str) -> bool:
        return bool(RequestValidator(self.auth_token).validate(url, params, signature))
