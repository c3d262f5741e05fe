"""Settings as an operator writes them. An empty one takes its default, and a wrong one is named."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from ori.home import SetupError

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
