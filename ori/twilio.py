"""The Twilio SDK, handed one account's credentials."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.conf import settings
from twilio.http.http_client import TwilioHttpClient
from twilio.request_validator import RequestValidator
from twilio.rest import Client

TIMEOUT_S = 10.0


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
        return client

    def is_signed(self, url: str, params: Mapping[str, Any], signature: str) -> bool:
        return bool(RequestValidator(self.auth_token).validate(url, params, signature))
