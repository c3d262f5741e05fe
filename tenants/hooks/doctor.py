"""`ori doctor`: can each business book work, reach a person and use its accounts?"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import timedelta

import requests
from django.utils import timezone
from twilio.base.exceptions import TwilioRestException

from ori.ops.doctor import Finding, fail, ok, run, warn
from tenants.business.chat import chat_model, endpoints_for
from tenants.business.readiness import setup_problems
from tenants.business.spend import spent_today
from tenants.business.twilio_account import twilio_for
from tenants.models import Calendar, Tenant
from tenants.scheduling.booking import CalendarUnavailable, open_slots
from tenants.scheduling.calendars.fetching import ask_each
from tenants.scheduling.slots import Span
from tenants.scope import across_tenants, tenant_scope

TenantCheck = Callable[[Tenant], Iterator[Finding]]


def examine(slug: str | None) -> Iterator[Finding]:
    yield from run("business", business_exists(slug))
    checks: dict[str, TenantCheck] = {
        "twilio": twilio_account,
        "set-up": set_up,
        "forwarding": forwarding,
        "calendars": calendars,
        "hours": hours,
        "budget": budget,
        "chat": chat_models,
    }
    yield from examine_each(slug, checks)


def chosen(slug: str | None) -> list[Tenant]:
    """The one that was named; or else all, leaving out demo data once there is any other."""
    with across_tenants():
        tenants = list(Tenant.objects.filter(slug=slug) if slug else Tenant.objects.all())
    return [each for each in tenants if not each.is_demo] or tenants


def examine_each(slug: str | None, checks: Mapping[str, TenantCheck]) -> Iterator[Finding]:
    for tenant in chosen(slug):
        for name, check in checks.items():
            with tenant_scope(tenant):
                findings = list(run(name, check(tenant)))
            yield from (replace(finding, tenant=tenant.slug) for finding in findings)


def business_exists(slug: str | None) -> Iterator[Finding]:
    if not chosen(slug):
        with across_tenants():
            known = ", ".join(Tenant.objects.values_list("slug", flat=True))
        yield fail(
            f"No business has the short name {slug}." if slug else "There is no business yet.",
            f"Choose one of: {known}." if known else "Add one in the console, under Businesses.",
        )


def twilio_account(tenant: Tenant) -> Iterator[Finding]:
    if not tenant.line:
        return
    enter_them = (
        "Copy the Account SID and Auth Token from Twilio's console into the business's Twilio "
        "account, or into TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN."
    )
    twilio = twilio_for(tenant)
    if twilio is None:
        yield fail("There is no Twilio account, so every call is refused.", enter_them)
        return
    try:
        account = twilio.client.api.v2010.accounts(twilio.account_sid).fetch()
    except TwilioRestException as error:
        fix = enter_them if error.status in (401, 403, 404) else "Try again in a minute."
        yield fail(f"Twilio refused account {twilio.account_sid} (HTTP {error.status}).", fix)
        return
    except requests.RequestException:
        yield fail("Twilio cannot be reached.", "Let this machine make outgoing HTTPS requests.")
        return
    if account.status != "active":
        yield fail(f"The Twilio account is {account.status}.", "Reactivate it in Twilio's console.")
    elif account.type == "Trial":
        yield warn(
            "The Twilio account is a trial, which rings and texts only numbers you have verified.",
            "Upgrade it before customers call.",
        )
    else:
        yield ok(f"Twilio accepts the credentials of {twilio.account_sid}.")


def set_up(tenant: Tenant) -> Iterator[Finding]:
    for problem in setup_problems(tenant):
        yield fail(problem, "Change it on the business's page in the console.")


def forwarding(tenant: Tenant) -> Iterator[Finding]:
    transfer = tenant.line and tenant.transfer_target
    if transfer and tenant.forwarding_number:
        yield ok(f"Transfers ring {transfer}, which is not the line that forwards to Ori.")
    elif transfer:
        yield warn(
            f"Ori has not been told which line forwards to it, and will transfer to {transfer}.",
            "If any line does, enter it as the business's “line that forwards to Ori”.",
        )


def calendars(tenant: Tenant) -> Iterator[Finding]:
    now = timezone.now()
    window = Span(now, now + timedelta(days=tenant.horizon_days + 1))
    rows = list(Calendar.objects.filter(tenant=tenant).select_related("tenant", "technician"))
    for row, answer in zip(rows, ask_each(rows, lambda remote: remote.busy(window)), strict=True):
        if isinstance(answer, CalendarUnavailable):
            yield fail(
                f"{row} cannot be read. {answer}",
                "Correct it in the console. Until then this technician is offered to nobody.",
            )
        else:
            yield ok(f"{row} can be read.")


def hours(tenant: Tenant) -> Iterator[Finding]:
    if not tenant.line:
        return
    try:
        slots = open_slots(tenant, timezone.now())
    except CalendarUnavailable:
        yield fail("No time can be offered while calendars are unreadable.", "Correct them first.")
        return
    if slots:
        yield ok(f"The first free time is {slots[0]:%A %d %B at %H:%M} ({tenant.time_zone}).")
    else:
        yield fail(
            f"No time is free in the next {tenant.horizon_days} days, so nothing can be booked.",
            "Check that a technician is on duty and that a job fits in the opening hours, then "
            "the notice, holidays and blocked times.",
        )


def budget(tenant: Tenant) -> Iterator[Finding]:
    if spent_today(tenant) >= tenant.daily_budget:
        yield warn(
            f"Today's budget of US${tenant.daily_budget} is spent, so paid services have stopped.",
            "Raise the business's daily budget, or wait for midnight.",
        )


def chat_models(tenant: Tenant) -> Iterator[Finding]:
    endpoints = endpoints_for(tenant)
    if not endpoints:
        yield ok("No chat model is set, so Ori keeps to its written lines.")
    for endpoint in endpoints:
        yield chat_model(tenant, endpoint)
