"""Setting up a business on one page."""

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
from django.views.decorators.http import require_http_methods

from ori.booking.hours import EXAMPLE, Shift, read_hours, write_hours
from tenants.accounts import audit
from tenants.accounts.access import is_operator
from tenants.business.setup import apply_trade, replace_hours
from tenants.business.trades import TRADES, Trade, combined
from tenants.console import switcher
from tenants.console.forms import ListInput, PhoneInput, TenantForm
from tenants.console.pages import show
from tenants.models import Number, Technician, Tenant

MOST_TECHNICIANS = 50
PHONE = forms.TextInput({"type": "tel"})


class BusinessForm(TenantForm):
    trade = forms.MultipleChoiceField(
        label="Trades",
        choices=[(key, trade.name) for key, trade in TRADES.items()],
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Each adds its usual services and job lengths, and the words that callers use.",
    )
    owner_number = PhoneInput(
        label="Owner's mobile",
        widget=PHONE,
        help_text="Texted about bookings, and rung when a caller needs a person.",
    )
    hours = forms.CharField(
        label="Opening hours", max_length=500, help_text="As Mon-Fri 8-5, Sat 9-noon."
    )
    service_area = ListInput(
        label="Places served",
        required=False,
        max_length=5000,
        widget=forms.Textarea({"rows": 2}),
        help_text="Towns, districts and the starts of postal codes, with commas between. "
        "Ori books nowhere else, so add any that are missing. Leave empty to go anywhere.",
    )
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
        fields = [
            *("name", "owner_number", "region", "time_zone"),
            *("service_area", "at_premises", "call_out_fee"),
        ]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)

    def clean_hours(self) -> tuple[Shift, ...]:
        try:
            shifts = read_hours(self.cleaned_data["hours"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if not shifts:
            raise forms.ValidationError(f"That leaves no hours at all. Write them as {EXAMPLE}.")
        if any(each.is_overnight for each in shifts):
            raise forms.ValidationError("Close later than you open, and by midnight.")
        return shifts

    def clean_technicians(self) -> list[str]:
        names: list[str] = self.cleaned_data["technicians"]
        if len(names) > MOST_TECHNICIANS or any(len(name) > 100 for name in names):
            raise forms.ValidationError(f"Enter up to {MOST_TECHNICIANS} short names.")
        return names or ["Owner"]

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if Number.objects.filter(e164=given.get("line")).exists():
            self.add_error("line", "Another business has this number.")
        return given

    @property
    def template(self) -> Trade:
        return combined(self.cleaned_data["trade"])

    @transaction.atomic
    def set_up(self, trade: Trade) -> Tenant:
        given, tenant = self.cleaned_data, self.instance
        tenant.slug = _free_slug(tenant.name)
        settings = trade.settings | {"at_premises": given["at_premises"]}
        apply_trade(tenant, replace(trade, settings=settings))
        replace_hours(tenant, given["hours"])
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


def usual_for(keys: list[str]) -> dict[str, Any]:
    """What the form starts with for these trades."""
    trade = combined(keys)
    at_premises = trade.settings.get("at_premises", False)
    return {"trade": keys, "hours": write_hours(trade.shifts), "at_premises": at_premises}


def require_operator(request: HttpRequest) -> None:
    if not is_operator(request.user):
        raise PermissionDenied


def first_step(request: HttpRequest, *, address: str = "", problem: str = "") -> HttpResponse:
    return show(
        request, "trades", "New business", trades=TRADES.values(), address=address, problem=problem
    )


def on_to_the_checklist(request: HttpRequest, tenant: Tenant, record: str) -> HttpResponse:
    audit.record(tenant, record, by=request.user)
    request.session[switcher.SESSION_KEY] = tenant.pk
    return redirect(reverse("admin:ready", query={"business": tenant.slug}))


@require_http_methods(["GET", "HEAD", "POST"])
def new_business(request: HttpRequest) -> HttpResponse:
    require_operator(request)
    if request.method != "POST" and "trade" not in request.GET:
        return first_step(request)
    picked = [key for key in request.GET.getlist("trade") if key in TRADES]
    form = BusinessForm(request.POST or None, initial=usual_for(picked))
    if not form.is_valid():
        return show(request, "new_business", "New business", form=form)
    tenant = form.set_up(form.template)
    return on_to_the_checklist(request, tenant, f"Set up for: {form.template.name.lower()}.")
