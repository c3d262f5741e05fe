import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from dataclasses import asdict
from datetime import date, datetime, time
from typing import Any, NamedTuple

import phonenumbers
from django.core.management import CommandError
from django.utils import timezone

from ori.dialogue.hinglish.terms import Charge, hear_advance, hear_charge
from ori.dialogue.readers.consent import hear_consent
from ori.dialogue.readers.optout import hear_optout
from ori.dialogue.readers.reason import hear_reason
from ori.dialogue.readers.urgency import hear_concern
from ori.language.hinglish import hear_rate
from ori.language.hinglish.clauses import Term
from ori.language.hinglish.terms import Amount
from ori.language.names.parsing import find_name
from ori.language.phones import hear_phone
from ori.language.places.addresses import find_address
from ori.language.when import hear_when
from ori.management.base import TOO_LONG, StandaloneCommand, read_lines

Heard = dict[str, object]


class Context(NamedTuple):
    now: datetime
    region: str
    asking: Term | None


def _when(text: str, context: Context) -> Heard:
    when = hear_when(text, context.now)
    details = {name: detail for name, detail in asdict(when).items() if detail}
    value = {"date": details.pop("date", None), "time": details.pop("time", None)}
    details.pop("weekday", None)
    return {"value": value if when.date or when.time else None} | details


def _rate(text: str, context: Context) -> Heard:
    rate = hear_rate(text)
    return {"value": rate.rupees, "per": rate.basis, "doubt": rate.doubt}


def _terms(text: str, context: Context) -> Heard:
    assert context.asking
    if context.asking is Term.ADVANCE:
        advance = hear_advance(text, asked=True) or Amount()
        return {"value": advance.percent, "rupees": advance.rupees}
    charge = hear_charge(text, context.asking, asked=True) or Charge()
    value = {True: "included", False: "extra", None: None}[charge.included]
    return {"value": value} | charge.amount._asdict()


def _urgency(text: str, context: Context) -> Heard:
    concern = hear_concern(text)
    return {"value": concern.urgency, "hazard": concern.hazard}


def _name(text: str, context: Context) -> Heard:
    found = find_name(text, asked=True)
    return {"value": found.name if found and found.name else None}


def _address(text: str, context: Context) -> Heard:
    found = find_address(text, asked=True)
    if not found or not found.address:
        return {"value": None}
    parts = asdict(found.address)
    value = {part: parts[part] for part in ("number", "street", "unit", "town")}
    return {"value": value, "postal_code": found.address.postal_code}


KINDS: dict[str, Callable[[str, Context], Heard]] = {
    "consent": lambda text, context: {"value": hear_consent(text)},
    "when": _when,
    "rate": _rate,
    "terms": _terms,
    "optout": lambda text, context: {"value": hear_optout(text)},
    "phone": lambda text, context: {"value": hear_phone(text, context.region)},
    "reason": lambda text, context: {"value": hear_reason(text)},
    "urgency": _urgency,
    "name": _name,
    "address": _address,
}


class Command(StandaloneCommand):
    help = "Show what Ori understands of each line of standard input."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=KINDS)
        parser.add_argument("--now", type=_moment, help="the caller's date and time, as ISO 8601")
        parser.add_argument("--region", type=_region, default="CA", help="for phone numbers (CA)")
        parser.add_argument(
            "--asking", type=Term, choices=list(Term), help="for terms: what Ori asked"
        )
        parser.add_argument("--json", action="store_true", help="one JSON object a line")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["kind"] == "terms" and not options["asking"]:
            raise CommandError("Say what the lines answer: --asking tolls, gst or advance.")
        now = options["now"] or timezone.localtime()
        context = Context(now, options["region"], options["asking"])
        for line in read_lines():
            heard: Heard = {"value": None, "error": TOO_LONG}
            if line is not None:
                heard = KINDS[options["kind"]](line.strip(), context)
            self.stdout.write(
                json.dumps(heard, default=_as_json) if options["json"] else _shown(heard)
            )
            self.stdout.flush()


def _moment(written: str) -> datetime:
    try:
        return datetime.fromisoformat(written)
    except ValueError:
        raise ArgumentTypeError(f"{written!r} is not like 2027-03-01T09:30-05:00") from None


def _region(written: str) -> str:
    if written.upper() not in phonenumbers.SUPPORTED_REGIONS:
        raise ArgumentTypeError(f"{written!r} is not a country code such as CA, US, GB or IN")
    return written.upper()


def _as_json(value: date | time | frozenset[date] | frozenset[time]) -> object:
    if isinstance(value, frozenset):
        return sorted(value)
    return f"{value:%H:%M}" if isinstance(value, time) else value.isoformat()


def _shown(heard: Heard) -> str:
    details = json.loads(json.dumps(heard, default=_as_json))
    value = details.pop("value")
    if isinstance(value, bool):
        value = "yes" if value else "no"
    if isinstance(value, dict):
        value = " ".join(filter(None, value.values()))
    notes = [f"{name}={_briefly(detail)}" for name, detail in details.items() if detail]
    return "  ".join([str(value), *notes] if value or value == 0 else notes or ["unsure"])


def _briefly(detail: object) -> str:
    if isinstance(detail, list):
        return ",".join(detail if len(detail) <= 7 else [*detail[:3], "…", detail[-1]])
    return str(detail)
