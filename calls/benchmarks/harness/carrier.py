"""Twilio's side of an incoming call: signed webhooks, and the TwiML that keeps it with Ori."""

import re
from collections.abc import Callable, Mapping
from typing import Protocol
from urllib.parse import parse_qs
from xml.etree.ElementTree import Element

import requests
from defusedxml import ElementTree

from calls.simulation.impairments import CLEAN, Impairments
from calls.simulation.phone import Phone, sid

PLUMBER = "+14165550100"


class Account(Protocol):
    account_sid: str

    def sign(self, url: str, params: Mapping[str, str] | None = None) -> str: ...


class Carrier:
    # As requests takes it: the usual authorities, or a certificate's path.
    verify: bool | str = True

    def __init__(self, url: str, twilio: Account) -> None:
        self.url, self.twilio = url, twilio

    def dial(self, caller: str, to: str = PLUMBER, impairments: Impairments = CLEAN) -> "PhoneCall":
        return PhoneCall(self, {"From": caller, "To": to}).ring(impairments)

    def post(self, url: str, form: Mapping[str, str]) -> list[Element]:
        """A server error is retried only if the URL's fragment asks for that."""
        address, _, fragment = url.partition("#")
        overrides = {name: values[0] for name, values in parse_qs(fragment).items()}
        retries = int(overrides.get("rc", 1)) if "5xx" in overrides.get("rp", "") else 0
        headers = {"X-Twilio-Signature": self.twilio.sign(address, form)}
        with requests.Session() as direct:
            direct.trust_env, direct.verify = False, self.verify
            for _ in range(1 + retries):
                response = direct.post(address, form, headers=headers, timeout=15)
                if response.status_code < 500:
                    break
        response.raise_for_status()
        return list(ElementTree.fromstring(response.content))


class PhoneCall(Phone):
    """Each verb is a method, which returns the verbs that replace the rest, or None to go on."""

    def __init__(self, carrier: Carrier, fields: Mapping[str, str]) -> None:
        super().__init__(fields.get("CallSid", ""), carrier.twilio.account_sid)
        self.carrier = carrier
        self.form = {
            "CallSid": self.sid,
            "AccountSid": carrier.twilio.account_sid,
            "ApiVersion": "2010-04-01",
            "Direction": "inbound",
            **fields,
        }
        self.announcements: list[str] = []  # What Twilio's own voice told the caller.

    def _follow_call(self) -> None:
        verbs = self._begin()
        while verbs and not self._hung_up.is_set():
            verb = verbs.pop(0)
            # This caller does not wait for a person or for voicemail.
            obey: Callable[[Element], list[Element] | None]
            obey = getattr(self, f"_{verb.tag.lower()}", self._hangup)
            following = obey(verb)
            verbs = verbs if following is None else following
        # Twilio promises no order.
        for number, status in [(2, "completed"), (1, "in-progress"), (0, "ringing")]:
            self._fetch(self._status_url(), CallStatus=status, SequenceNumber=str(number))

    def _begin(self) -> list[Element]:
        return self._fetch(f"{self.carrier.url}/twilio/voice/", CallStatus="ringing")

    def _status_url(self) -> str:
        return f"{self.carrier.url}/twilio/voice/status"

    def _fetch(self, url: str, **fields: str) -> list[Element]:
        status = "completed" if self._hung_up.is_set() else "in-progress"
        return self.carrier.post(url, {**self.form, "CallStatus": status, **fields})

    def _say(self, verb: Element) -> None:
        self.announcements.append(verb.text or "")

    def _hangup(self, verb: Element) -> list[Element]:
        return []

    def _redirect(self, verb: Element) -> list[Element]:
        return self._fetch(verb.text or "")

    def _connect(self, verb: Element) -> None:
        (stream,) = verb
        url = stream.attrib["url"]
        parameters = {each.attrib["name"]: each.attrib["value"] for each in stream}
        assert re.match("wss?://[^?]+$", url)
        assert all(len(name + value) < 500 for name, value in parameters.items())
        headers = {"X-Twilio-Signature": self.carrier.twilio.sign(url)}
        self._stream(url, sid("MZ"), parameters, headers)
