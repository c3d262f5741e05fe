"""Settings → Phone line. Twilio is asked only when a button is pressed."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from calls.numbers import connecting
from calls.numbers.connecting import Refused
from ori.language.phone_numbers import as_e164, valid_number
from ori.net.twilio import Twilio
from tenants.accounts.access import OWNERS, is_operator
from tenants.business.twilio_account import twilio_for
from tenants.console import registry
from tenants.console.businesses import for_one_business
from tenants.console.navigation import Place, Section, link
from tenants.console.pages import require, show
from tenants.models import Tenant, TwilioAccount, User

HAS_CHANGED = "Something has changed since you looked, so nothing was done. Read this again."


class AccountForm(forms.Form):
    account_sid = forms.RegexField(
        r"^AC[0-9a-fA-F]{32}\Z",
        label="Account SID",
        strip=True,
        help_text="Both are on the first page of Twilio's console.",
        error_messages={"invalid": "That is AC and 32 more characters. An API key will not do."},
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )
    auth_token = forms.RegexField(
        r"^[!-~]{1,200}\Z",
        label="Auth Token",
        strip=True,
        help_text="It is stored encrypted, and never shown again.",
        error_messages={"invalid": "Copy it whole from Twilio's console."},
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class SearchForm(forms.Form):
    area_code = forms.RegexField(
        r"^[2-9][0-9]{2}\Z",
        required=False,
        strip=True,
        error_messages={"invalid": "An area code has three digits, such as 416."},
        widget=forms.TextInput({"inputmode": "numeric", "placeholder": "Any"}),
    )


@sensitive_post_parameters("auth_token")
@require_http_methods(["GET", "HEAD", "POST"])
@for_one_business
def phone_line(request: HttpRequest, tenant: Tenant) -> HttpResponse:
    user = require(request, OWNERS, tenant)
    own = TwilioAccount.objects.filter(tenant=tenant).first()
    # The deployment's account is paid for by its operator, and holds other people's numbers.
    twilio = twilio_for(tenant) if own or is_operator(user) else None
    verb = request.POST.get("verb")
    account = AccountForm(
        request.POST if verb == "account" else None,
        initial={"account_sid": own and own.account_sid},
    )
    search = SearchForm(request.POST if verb == "search" else None)
    context: dict[str, Any] = {"tenant": tenant, "action": _url(tenant)}
    try:
        match verb:
            case None:
                pass
            case "account":
                if account.is_valid():
                    connecting.save_account(tenant, Twilio(**account.cleaned_data), by=user)
                    messages.success(request, "Twilio accepts the account.")
                    return redirect(_url(tenant))
            case _ if twilio is None:
                raise Refused("Enter the business's Twilio account first.")
            case "list":
                context["choices"] = connecting.to_choose_from(twilio)
            case "search":
                if search.is_valid():
                    context["offers"] = connecting.for_sale(tenant, twilio, **search.cleaned_data)
            case "use" | "buy":
                return _review(request, tenant, twilio, user, may_buy=verb == "buy")
            case _:
                raise Http404
    except Refused as refusal:
        context["refusal"] = str(refusal)
    return show(
        request,
        "phone_line",
        "Phone line",
        own=own,
        account_sid=twilio and twilio.account_sid,
        has_shared_account=not own and bool(twilio_for(tenant)),
        is_reachable=settings.ORI_PUBLIC_URL.startswith("https://"),
        numbers=tenant.number_set.all(),
        account=account,
        search=search,
        **context,
    )


def _review(
    request: HttpRequest, tenant: Tenant, twilio: Twilio, user: User, *, may_buy: bool
) -> HttpResponse:
    """Show what would change. Sent back with the seal of what was shown, make the changes."""
    if (number := valid_number(request.POST.get("number", ""))) is None:
        raise Refused("Choose a number from the list.")
    plan = connecting.plan(tenant, twilio, as_e164(number), may_buy=may_buy)
    seal, is_done = request.POST.get("seal"), plan.number and not (plan.is_new or plan.changes)
    if seal == plan.seal and not is_done:
        connecting.carry_out(plan, by=user)
    elif not (seal and is_done):
        return show(
            request,
            "phone_line_plan",
            "Phone line",
            tenant=tenant,
            action=_url(tenant),
            plan=plan,
            is_done=is_done,
            refusal=seal and HAS_CHANGED,
        )
    messages.success(request, f"Ori answers {plan.e164}. Ring it to try.")
    for finding in plan.findings:
        messages.warning(request, f"{finding.detail} {finding.fix}")
    return redirect(_url(tenant))


def _url(tenant: Tenant) -> str:
    return reverse("admin:phone_line", query={"business": tenant.slug})


registry.pages["settings/phone-line/"] = phone_line
link(
    Place(Section.SETUP, "call", 1, "Phone line", hint="Connect Twilio, and pick or buy a number."),
    "admin:phone_line",
    roles=OWNERS,
)
