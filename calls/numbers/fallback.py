"""What Twilio does with a call while Ori is down: ring a person, and then take a message.

Twilio has no API for TwiML Bins. It hosts Twimlets, whose instructions are in their address.
"""

from urllib.parse import parse_qs, quote, urlencode, urlsplit

from calls.telephony import twiml
from tenants.models import Tenant

TWIMLETS = "https://twimlets.com"
# Tells Ori's from one that the owner made.
MARK = "&By=Ori"


def url(tenant: Tenant) -> str:
    # With no action, Twilio would fetch the same address after the recording, and start again.
    message = _echo(twiml.voicemail_without_ori(tenant, then=_echo(twiml.hang_up())))
    if not (person := tenant.transfer_target):
        return message + MARK
    return _twimlet("forward", PhoneNumber=person, Timeout=twiml.RING_S, FailUrl=message) + MARK


def is_oris(address: str) -> bool:
    return address.startswith(TWIMLETS) and address.endswith(MARK)


def in_words(address: str) -> str:
    rung = parse_qs(urlsplit(address).query).get("PhoneNumber")
    return f"Twilio rings {rung[0]}, then takes a message" if rung else "Twilio takes a message"


def _echo(instructions: str) -> str:
    return _twimlet("echo", Twiml=instructions[instructions.index("<Response") :])


def _twimlet(name: str, **query: object) -> str:
    return f"{TWIMLETS}/{name}?{urlencode(query, quote_via=quote)}"
