"""The owner's two pages: one person's data, and how long things are kept."""

from tempfile import TemporaryFile
from typing import Any

from django import forms
from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from tenants.accounts.access import OWNERS
from tenants.console.businesses import for_one_business
from tenants.console.pages import posted, require, show
from tenants.console.stale_forms import Merging, shown_by
from tenants.models import Contact, Tenant, User
from tenants.models.retention import MOST_DAYS
from tenants.privacy import retention as keeping
from tenants.privacy.erasure import CannotErase, erase, in_words, obstacles
from tenants.privacy.export import export
from tenants.privacy.gathering import tally
from tenants.privacy.office import still_to_come
from tenants.privacy.people import LONGEST, CannotName, Person, find_person

TITLE = "Export or erase a person"


class WhoForm(forms.Form):
    """It is posted, so that nobody's number ends up in an access log or a browser's history."""

    who = forms.CharField(
        label="Their phone number, WhatsApp id or email address", max_length=LONGEST
    )


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@for_one_business
def person(request: HttpRequest, tenant: Tenant) -> Any:
    user = require(request, OWNERS, tenant)
    customer = _customer(request, tenant)
    form = WhoForm(None if customer else posted(request))
    context = {"form": form, "tenant": tenant, "home": _url("person", tenant), "customer": customer}
    if not (customer or form.is_valid()):
        return show(request, "person", TITLE, **context)
    also = request.POST.getlist("also")
    try:
        found = find_person(tenant, customer or form.cleaned_data["who"], also=also)
    except CannotName as problem:
        messages.error(request, str(problem))
        return show(request, "person", TITLE, **context)
    if done := _carry_out(request, user, found):
        return done
    dossier, now = found.dossier, timezone.now()
    return show(
        request,
        "person",
        TITLE,
        **context,
        found=found,
        also=also,
        names=sorted(dossier.names),
        known_by=sorted(filter(None, [*dossier.addresses, dossier.email])),
        counts=tally(dossier),
        obstacles=obstacles(dossier, now),
        to_come=still_to_come(dossier, now),
    )


def _customer(request: HttpRequest, tenant: Tenant) -> Contact | None:
    if (pk := request.GET.get("customer")) is None:
        return None
    if not pk.isdecimal() or len(pk) > 18:
        raise Http404
    return get_object_or_404(Contact, tenant=tenant, pk=pk)


def _carry_out(request: HttpRequest, user: User, found: Person) -> HttpResponseBase | None:
    verb, dossier, now = request.POST.get("verb"), found.dossier, timezone.now()
    if verb not in ("export", "erase") or not tally(dossier):
        return None
    if set(request.POST.getlist("also")) != set(request.POST.getlist("previewed")):
        messages.warning(request, "The list has changed with your ticks. Read it again first.")
        return None
    if verb == "export":
        archive = TemporaryFile()  # noqa: SIM115
        export(dossier, archive, by=user, now=now)
        archive.seek(0)
        name = f"{dossier.tenant.slug}-person-{timezone.localdate(now)}.zip"
        return FileResponse(archive, as_attachment=True, filename=name)
    if "understood" not in request.POST:
        messages.error(request, "Tick the box to say that you understand. Nothing was erased.")
        return None
    try:
        counts = erase(
            dossier,
            by=user,
            now=now,
            cancel_appointments="cancel" in request.POST,
            opt_out="opt_out" in request.POST,
        )
    except CannotErase as problem:
        messages.error(request, f"{problem} Nothing was erased.")
        return None
    messages.success(request, f"Erased. {in_words(counts)}")
    return redirect(_url("person", dossier.tenant))


class PeriodsForm(Merging, forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, period in keeping.periods().items():
            self.fields[name] = forms.IntegerField(
                label=f"{period.title} (days)",
                help_text=period.covers,
                required=False,
                min_value=1,
                max_value=MOST_DAYS,
                widget=forms.NumberInput({"placeholder": "No limit"}),
            )


@require_http_methods(["GET", "HEAD", "POST"])
@for_one_business
def retention(request: HttpRequest, tenant: Tenant) -> Any:
    """A period that would delete something is shown with how much, and saved on a second press."""
    user = require(request, OWNERS, tenant)
    form = PeriodsForm(posted(request), initial=keeping.days_of(tenant))
    doomed: dict[str, int] = {}
    asked = ""
    if form.is_valid():
        wanted = form.cleaned_data
        for name in filter(wanted.get, form.changed_data):
            if count := keeping.overdue(tenant, name, wanted[name], timezone.now()):
                doomed[keeping.periods()[name].title] = count
        asked = ",".join(str(days or "") for days in wanted.values())
        if not doomed or request.POST.get("confirmed") == asked:
            keeping.set_days(tenant, wanted, by=user)
            messages.success(request, "Saved. Check that your privacy notice says the same.")
            return redirect(_url("retention", tenant))
    context = {"form": form, "tenant": tenant, "doomed": doomed, "asked": asked}
    context |= {"action": _url("retention", tenant), "shown": shown_by([form])}
    return show(request, "retention", "How long things are kept", **context)


def _url(name: str, tenant: Tenant) -> str:
    return reverse(f"admin:{name}", query={"business": tenant.slug})
