"""What a new business of each trade starts with. Plain data: one YAML file a trade.

Its services are written as in a business file, and give way to an owner's own.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import time
from pathlib import Path
from typing import Any

import yaml

from ori.booking.business import Booking, Service
from ori.booking.hours import Shift


@dataclass(frozen=True)
class Trade:
    key: str
    name: str
    icon: str
    weekdays: list[int]
    opens: time
    closes: time
    # Values for fields of `Tenant`.
    settings: dict[str, int | bool]
    starting_services: tuple[Service, ...]
    # How a caller might open.
    examples: list[str]

    @property
    def services(self) -> dict[str, list[str]]:
        """Each broad service's name, and the words that callers use for it."""
        return {each.name: list(each.keywords) for each in self.starting_services if each.keywords}

    @property
    def shifts(self) -> tuple[Shift, ...]:
        return tuple(Shift(day, self.opens, self.closes) for day in self.weekdays)


def _read(file: Path) -> Trade:
    written = yaml.safe_load(file.read_text(encoding="utf-8"))
    services = tuple(map(_service, written.pop("services")))
    hours = {name: time.fromisoformat(written[name]) for name in ("opens", "closes")}
    return Trade(key=file.stem, starting_services=services, **written | hours)


def _service(written: dict[str, Any]) -> Service:
    lists = {key: tuple(written.get(key, ())) for key in ("keywords", "examples", "questions")}
    written |= lists | {"booking": Booking(written.get("booking", Booking.BOOK))}
    return Service(**written, is_standard=True)


TRADES = {
    key: _read(Path(__file__).with_name(f"{key}.yaml"))
    for key in ("plumbing", "heating", "electrical", "clinic")
}
ANY_OTHER = Trade("", "Another trade", "storefront", [0, 1, 2, 3, 4], time(9), time(17), {}, (), [])


def is_standard(name: str, examples: Sequence[str]) -> bool:
    starting = (each for trade in TRADES.values() for each in trade.starting_services)
    return any((each.name, each.examples) == (name, tuple(examples)) for each in starting)


def combined(keys: Iterable[str]) -> Trade:
    """The first trade's hours and settings, with the services of them all at their own lengths."""
    trades = [TRADES[key] for key in dict.fromkeys(keys)] or [ANY_OTHER]
    usual = trades[0].settings.get("job_minutes")
    services = [
        each if each.minutes or length == usual else replace(each, minutes=length)
        for trade in trades
        for length in [trade.settings.get("job_minutes")]
        for each in trade.starting_services
    ]
    return replace(
        trades[0],
        name=", ".join(trade.name for trade in trades),
        starting_services=tuple(_without_borrowed_words(each, services) for each in services),
        examples=[example for trade in trades for example in trade.examples],
    )


def _without_borrowed_words(service: Service, services: Sequence[Service]) -> Service:
    """A plumber files "boiler" under water heaters, unless another trade has "Boilers"."""
    borrowed = {
        word
        for other in services
        for word in other.keywords
        if word in other.name.lower() and word not in service.name.lower()
    }
    return replace(service, keywords=tuple(x for x in service.keywords if x not in borrowed))
