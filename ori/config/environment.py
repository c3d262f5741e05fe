"""Settings as an operator writes them, and what production must be given before it starts."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from ori.config.home import SetupError

ON, OFF = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def text(variable: str, default: str) -> str:
    return os.environ.get(variable, "").strip() or default


def flag(variable: str, default: bool = False, environ: Mapping[str, str] = os.environ) -> bool:
    given = environ.get(variable, "").strip().lower()
    if given not in ("", *ON, *OFF):
        raise _wrong(variable, given, "1 or 0")
    return given in ON if given else default


def one_of(variable: str, default: str, choices: Sequence[str]) -> str:
    given = text(variable, default)
    for choice in choices:
        if choice.lower() == given.lower():
            return choice
    raise _wrong(variable, given, f"one of {', '.join(choices)}")


def dollars(variable: str, default: str) -> Decimal:
    if not re.fullmatch(r"\d*\.?\d+", given := text(variable, default)):
        raise _wrong(variable, given, f"an amount such as {default}")
    return Decimal(given)


def web_address(variable: str, default: str) -> str:
    if not re.match(r"https?://[^/]", given := text(variable, default)):
        raise _wrong(variable, given, "an address that starts with http:// or https://")
    return given.rstrip("/")


def json_value(variable: str, default: str) -> Any:
    try:
        return json.loads(text(variable, default))
    except ValueError as error:  # Its text is not quoted, since it may hold a credential.
        raise SetupError(f"{variable} is not JSON: {error}.") from None


def _wrong(variable: str, given: str, wanted: str) -> SetupError:
    return SetupError(f"{variable} is {given!r}, but must be {wanted}.")


SHORTEST_SECRET_KEY = 50
NEW_KEY = "python3 -c 'import secrets; print(secrets.token_urlsafe(48))'"
SECRET_FOR = {
    "TWILIO_ACCOUNT_SID": "TWILIO_AUTH_TOKEN",
    "EMAIL_HOST_USER": "EMAIL_HOST_PASSWORD",
    "ORI_TURN_URLS": "ORI_TURN_SECRET",
}


def require_complete(environ: Mapping[str, str]) -> None:
    if problems := list(_problems(environ)):
        raise SetupError("\n  ".join(["Production settings are incomplete:", *problems]))


def _problems(environ: Mapping[str, str]) -> Iterator[str]:
    key = environ.get("ORI_SECRET_KEY", "")
    if len(key) < SHORTEST_SECRET_KEY or len(set(key)) < 5:
        yield f"ORI_SECRET_KEY needs {SHORTEST_SECRET_KEY} random characters or more: {NEW_KEY}"
    if not environ.get("ORI_PUBLIC_URL", "").startswith("https://"):
        yield "ORI_PUBLIC_URL must be the https:// address of the proxy in front of Ori."
    if flag("ORI_DEBUG", environ=environ):
        yield "ORI_DEBUG must be off."
    for setting, secret in SECRET_FOR.items():
        if environ.get(setting) and not environ.get(secret):
            yield f"{setting} is set, but {secret} is not."
