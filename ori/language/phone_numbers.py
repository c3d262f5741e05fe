"""Phone numbers as they are typed. `ori.language.phones` has those that are spoken."""

import re

import phonenumbers
from phonenumbers import PhoneNumber

_FICTIONAL = re.compile(r"\+1\d{3}55501\d\d")


def valid_number(typed: str, region: str | None = None) -> PhoneNumber | None:
    """None unless some country has such a number. With no region, it must begin with a plus."""
    try:
        number = phonenumbers.parse(typed, region)
    except phonenumbers.NumberParseException:
        return None
    return number if phonenumbers.is_valid_number(number) else None


def as_e164(number: PhoneNumber) -> str:
    """It leaves out any extension."""
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)


def is_fictional(e164: str) -> bool:
    """North America sets 555-0100 to 555-0199 aside for fiction, so these reach nobody."""
    return bool(_FICTIONAL.fullmatch(e164))
