from typing import Any

from django import forms

from ori.language.phone_numbers import as_e164, is_fictional, valid_number
from tenants.accounts.access import OWNERS, Visitor, holds_role
from tenants.models import Tenant

DEFAULT_CALLER = "+1 416 555 0142"


class DialForm(forms.Form):
    caller_number = forms.CharField(required=False, max_length=32)
    lying_model = forms.BooleanField(required=False)
    is_real = forms.BooleanField(required=False)

    def __init__(self, data: Any, *, tenant: Tenant, user: Visitor) -> None:
        super().__init__(data)
        self.tenant = tenant
        self.user = user

    def clean_caller_number(self) -> str:
        typed = self.cleaned_data["caller_number"]
        if not typed:
            return ""
        number = full_number(typed, self.tenant.region)
        if not number:
            raise forms.ValidationError(
                f"Enter a full number, such as {DEFAULT_CALLER}, or leave it empty to withhold it."
            )
        if not may_call_from(self.user, self.tenant, number):
            raise forms.ValidationError(
                "Ori opens this number's appointments, so only an owner may call from a real one. "
                f"Use a fictional number, such as {DEFAULT_CALLER}."
            )
        return number

    def clean_is_real(self) -> bool:
        is_real: bool = self.cleaned_data["is_real"]
        if is_real and not holds_role(self.user, OWNERS, self.tenant.pk):
            raise forms.ValidationError("Only an owner may make a real call.")
        return is_real


def may_call_from(user: Visitor, tenant: Tenant, number: str) -> bool:
    """Owners already choose where the business's texts go. Nobody else gains that here."""
    return is_fictional(number) or holds_role(user, OWNERS, tenant.pk)


def full_number(typed: str, region: str) -> str:
    """In E.164, or empty if it is no number."""
    number = valid_number(typed, region)
    return as_e164(number) if number else ""
