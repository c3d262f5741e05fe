"""Setting up a business on one page, and the page that leads from there to a test call."""

from dataclasses import replace
from itertools import count
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_safe

from tenants import audit
from tenants.access import is_operator
from tenants.admin.forms import ListInput, PhoneInput, TenantForm
from tenants.console import choice, registry
from tenants.console.businesses import for_one_business
from tenants.console.pages import show
from tenants.console.setup import apply_trade
from tenants.console.trades import TRADES, Trade
from tenants.models import Number, OpeningHours, Technician, Tenant
from tenants.readiness import setup_problems

MOST_TECHNICIANS = 50
CLOCK = forms.TimeInput({"type": "time"}, "%H:%M")
PHONE = forms.TextInput({"type": "tel"})


class BusinessForm(TenantForm):
    trade = forms.ChoiceField(choices=[(key, trade.name) for key, trade in TRADES.items()])
    owner_number = PhoneInput(
        label="Owner's mobile",
        widget=PHONE,
        help_text="Texted about bookings, and rung when a caller needs a person.",
    )
    service_area = ListInput(
        label="Places served",
        required=False,
        max_length=5000,
        help_text="Towns and districts, with commas between. Leave empty to go anywhere.",
    )
    weekdays = forms.TypedMultipleChoiceField(
        label="Open on",
        choices=[(day.value, day.label[:3]) for day in OpeningHours.Weekday],
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
    )
    opens = forms.TimeField(label="From", widget=CLOCK)
    closes = forms.TimeField(label="Until", widget=CLOCK)
    technicians = ListInput(
        label="Who takes bookings",
        required=False,
        max_length=1000,
        help_text="Names, with commas between. Each gets a diary. Empty means the owner alone.",
    )
    line = PhoneInput(
        label="Twilio number",
        required=False,
        widget=PHONE,
        help_text="Optional for now: the test call needs none.",
    )

    class Meta:
        model = Tenant
        fields = ["name", "owner_number", "region", "time_zone", "service_area"]

    def clean_technicians(self) -> list[str]:
        names: list[str] = self.cleaned_data["technicians"]
        if len(names) > MOST_TECHNICIANS or any(len(name) > 100 for name in names):
            raise forms.ValidationError(f"Enter up to {MOST_TECHNICIANS} short names.")
        return names or ["Owner"]

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if {"opens", "closes"} <= given.keys() and given["closes"] <= given["opens"]:
            self.add_error("closes", "Close later than you open.")
        if Number.objects.filter(e164=given.get("line")).exists():
            self.add_error("line", "Another business has this number.")
        return given

    @transaction.atomic
    def set_up(self) -> Tenant:
        given, tenant = self.cleaned_data, self.instance
        tenant.slug = _free_slug(tenant.name)
        hours = {name: given[name] for name in ("weekdays", "opens", "closes")}
        apply_trade(tenant, replace(TRADES[given["trade"]], **hours))
        Technician.objects.bulk_create(
            Technician(tenant=tenant, name=name) for name in given["technicians"]
        )
        if given["line"]:
            Number.objects.create(tenant=tenant, e164=given["line"])
        made: Tenant = tenant
        return made


def _free_slug(name: str) -> str:
    stem = slugify(name)[:40].strip("-") or "business"
    # Demo data is put into whichever business has its name.
    stem = f"new-{stem}" if stem.startswith("demo-") else stem
    taken = set(Tenant.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    candidates = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(slug for slug in candidates if slug not in taken)


@require_http_methods(["GET", "HEAD", "POST"])
def new_business(request: HttpRequest) -> HttpResponse:
    if not is_operator(request.user):
        raise PermissionDenied
    trade = TRADES.get(request.POST.get("trade") or request.GET.get("trade", ""))
    if trade is None:
        return show(request, "trades", "New business", trades=TRADES.values())
    initial = {"trade": trade.key} | {
        name: getattr(trade, name) for name in ("weekdays", "opens", "closes")
    }
    form = BusinessForm(request.POST or None, initial=initial, label_suffix="")
    if not form.is_valid():
        return show(request, "new_business", "New business", form=form, trade=trade)
    tenant = form.set_up()
    audit.record(tenant, f"Set up from the {trade.name.lower()} template.", by=request.user)
    request.session[choice.SESSION_KEY] = tenant.pk
    return redirect(reverse("admin:ready", query={"business": tenant.slug}))


@require_safe
@for_one_business
def ready(request: HttpRequest, tenant: Tenant) -> HttpResponse:
    trade = _trade_of(tenant)
    return show(
        request,
        "ready",
        f"Getting {tenant} ready",
        tenant=tenant,
        examples=trade.examples if trade else [],
        test_call=next(filter(None, (source(tenant) for source in registry.test_calls)), None),
        has_owner=tenant.membership_set.exists(),
        problems=setup_problems(tenant),
    )


def _trade_of(tenant: Tenant) -> Trade | None:
    names = set(tenant.service_set.values_list("name", flat=True))
    return next((trade for trade in TRADES.values() if names & trade.services.keys()), None)
