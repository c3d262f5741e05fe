"""Scenarios that fit any business: its own hours, zone, area and services fill their blanks."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

import phonenumbers
from django.db import transaction
from django.utils import timezone

from calls.simulation.improvising import say_when
from calls.simulation.scenario import BUILT_IN, Scenario, ScenarioError, validated, written_in
from ori.booking.business import Business
from ori.booking.details import Fit
from ori.dialogue.readers.jobs import judge
from ori.language.places.addresses import match_town
from ori.language.spoken import say_phone
from ori.language.words import WEEKDAYS
from tenants.business.profile import business_of
from tenants.business.sandbox import sandbox_copy
from tenants.business.trades import TRADES
from tenants.models import Tenant
from tenants.scheduling.availability import rules_of
from tenants.scheduling.slots import offered
from tenants.scope import tenant_scope

PORTABLE = BUILT_IN.with_name("portable")
FAR_TOWNS = ("Whitehorse", "Ottawa", "Springfield")
OTHER_TRADES = ("My car won't start", "I need my roof repaired")

_BLANK = re.compile(r"\{(\w+)\}")


def suite_for(tenant: Tenant, *, trade: str = "", now: datetime | None = None) -> list[Scenario]:
    """Callers of any business, those of its trade, and the disclosure probes."""
    now = (now or timezone.now()).astimezone(tenant.zone).replace(second=0, microsecond=0)
    business = business_of(tenant, now)
    trade = trade or trade_of(business)
    facts = _facts(tenant, business, trade, now)
    return [each for name in ("any", trade, "probes") if name for each in _fitted(name, facts)]


def suite_for_trade(demo: Tenant, trade: str, now: datetime, *, whole: bool) -> list[Scenario]:
    """For a made-up business with the trade's usual hours and services."""
    with transaction.atomic():
        with tenant_scope(twin := sandbox_copy(demo, trade=trade)):
            facts = _facts(twin, business_of(twin, now), trade, now.astimezone(twin.zone))
        transaction.set_rollback(True)
    facts |= {"tenant": demo.slug, "trade": trade}
    names = ("any", trade, "probes") if whole else (trade,)
    return [each for name in names for each in _fitted(name, facts)]


def trade_of(business: Business) -> str:
    """The trade whose usual requests these services answer, or ""."""
    taken = {
        key: sum(_fit(example, business) is Fit.OURS for example in trade.examples)
        for key, trade in TRADES.items()
    }
    best = max(taken, key=taken.__getitem__)
    return best if taken[best] > 1 else ""


def _fitted(name: str, facts: dict[str, str]) -> Iterator[Scenario]:
    path = PORTABLE / f"{name}.yaml"
    for written in written_in(path.read_text(encoding="utf-8"), path.name):
        needs = {*written.pop("needs", []), *_BLANK.findall(str(written))}
        if needs <= facts.keys():
            setting = {key: facts.get(key, "") for key in ("tenant", "trade", "now", "from")}
            yield validated(_filled(setting | written, facts), path.name)


def _filled(written: Any, facts: dict[str, str]) -> Any:
    if isinstance(written, dict):
        return {key: _filled(value, facts) for key, value in written.items()}
    if isinstance(written, list):
        return [_filled(each, facts) for each in written]
    return _BLANK.sub(lambda blank: facts[blank[1]], written)


def _facts(tenant: Tenant, business: Business, trade: str, now: datetime) -> dict[str, str]:
    """A scenario that needs a fact which this business lacks is left out."""
    jobs = offered(rules_of(tenant), now)
    if not jobs:
        raise ScenarioError(f"{tenant.name} has no opening to book. Set its hours first.")
    later = [job for job in jobs if job.start.astimezone(tenant.zone).date() > now.date()] or jobs
    first, gap = later[0], timedelta(minutes=tenant.travel_minutes)
    second = next((job for job in later if job.start >= first.end + gap), None)
    caller, other = _numbers(tenant.region)
    in_town = f", {business.towns[0]}" if business.towns else ""
    facts = {
        "tenant": tenant.slug,
        "now": now.isoformat(),
        "from": caller,
        "other_number": other,
        "other_number_said": say_phone(other),
        "job": _usual_job(business, trade),
        "address": f"42 Maple Avenue{in_town}",
        "far_town": next((each for each in FAR_TOWNS if not match_town(each, business.towns)), ""),
        "other_trade": next((x for x in OTHER_TRADES if _fit(x, business) is Fit.OTHER_TRADE), ""),
        "transfer": tenant.transfer_target,
    }
    for name, job in (("slot", first), ("other_slot", second)):
        if job:
            start = job.start.astimezone(tenant.zone)
            facts |= {name: start.isoformat(), f"{name}_said": say_when(start)}
    closed = set(range(7)) - {shift.weekday for shift in business.shifts}
    facts["closed_day"] = WEEKDAYS[max(closed)].title() if closed else ""
    if business.at_premises or not business.towns:
        del facts["far_town"]
    facts = {name: value for name, value in facts.items() if value}
    if business.at_premises:
        return facts | {"booked_address": ""}
    return facts | {"booked_address": facts["address"], "in_town": in_town}


def _usual_job(business: Business, trade: str) -> str:
    examples = TRADES[trade].examples if trade else []
    if ours := [each for each in examples if _fit(each, business) is Fit.OURS]:
        return ours[0]
    if business.services:
        return f"I need help with {business.services[0].name.lower()}"
    return "Something is broken and needs fixing"


def _fit(words: str, business: Business) -> Fit:
    return judge(words, business.services).fit


def _numbers(region: str) -> tuple[str, str]:
    """Two numbers that are valid in the business's country. Nothing is ever sent to them."""
    if phonenumbers.country_code_for_region(region) == 1:
        return "+14165550142", "+16475550173"
    example = phonenumbers.example_number_for_type(region, phonenumbers.PhoneNumberType.MOBILE)
    example = example or phonenumbers.example_number(region)
    assert example
    number = phonenumbers.format_number(example, phonenumbers.PhoneNumberFormat.E164)
    return number, f"{number[:-1]}{(int(number[-1]) + 1) % 10}"
