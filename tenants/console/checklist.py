"""The page that leads a new business to a test call and a phone number. It stores no ticks."""

from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_safe

from ori.booking.hours import Shift, write_hours
from tenants.business.readiness import setup_problems
from tenants.business.trades import TRADES
from tenants.console import registry
from tenants.console.businesses import for_one_business
from tenants.console.pages import show
from tenants.console.registry import Step
from tenants.models import Tenant


@require_safe
@for_one_business
def ready(request: HttpRequest, tenant: Tenant) -> HttpResponse:
    steps = steps_for(tenant)
    needed = [each for each in steps if not each.is_optional]
    return show(
        request,
        "ready",
        f"Getting {tenant} ready",
        tenant=tenant,
        needed=needed,
        optional=[each for each in steps if each.is_optional],
        done=sum(each.is_done for each in needed),
        next_step=next((each for each in needed if not each.is_done), None),
        problems=setup_problems(tenant),
    )


def steps_for(tenant: Tenant) -> list[Step]:
    settings = reverse("admin:tenants_tenant_change", args=[tenant.pk])
    business = {"business": tenant.slug}
    call = next(filter(None, (source(tenant) for source in registry.test_calls)), None)
    return [
        _rules(tenant, settings),
        Step(
            title="Make a test call",
            text=" · ".join(filter(None, [f"{tenant} has taken a call", call.tag, call.detail]))
            if call
            else f"Speak or type as a customer would. It needs no phone.{_suggestion(tenant)}",
            url=reverse("studio:home", query=business),
            is_done=bool(call),
        ),
        Step(
            title="Add a phone number",
            text=f"Ori answers {tenant.line}."
            if tenant.line
            else "Real calls need a Twilio number. Pick one of yours, or buy one.",
            url=reverse("admin:phone_line", query=business),
            is_done=bool(tenant.line),
        ),
        *(source(tenant) for source in registry.setup_steps),
        Step(
            title="Invite the owner and their team",
            text="Each gets a link to copy and send.",
            url=reverse("admin:team", query=business),
            is_done=tenant.membership_set.exists(),
            is_optional=True,
        ),
        Step(
            title="Connect a calendar",
            text="Ori then books around what is in it.",
            url=reverse("admin:tenants_calendar_changelist"),
            is_done=tenant.calendar_set.exists(),
            is_optional=True,
        ),
    ]


def _rules(tenant: Tenant, url: str) -> Step:
    hours = write_hours(Shift(x.weekday, x.opens, x.closes) for x in tenant.openinghours_set.all())
    services = tenant.service_set.count()
    crew = tenant.technician_set.filter(takes_bookings=True).count()
    facts = [
        hours or "No opening hours",
        f"{services or 'no'} service{pluralize(services)}",
        f"{crew or 'no'} {pluralize(crew, 'person,people')} taking bookings",
    ]
    return Step(
        title="Set the hours and services",
        text=" · ".join(facts),
        url=url,
        is_done=bool(hours and services and crew),
    )


def _suggestion(tenant: Tenant) -> str:
    names = set(tenant.service_set.values_list("name", flat=True))
    trade = next((each for each in TRADES.values() if names & each.services.keys()), None)
    return f" Try “{trade.examples[0]}”." if trade else ""
