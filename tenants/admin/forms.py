"""Form fields that take values as people type them, and the form that ties them to a business."""

import re
from datetime import date, datetime
from typing import Any

import requests
from django import forms
from django.contrib.postgres.fields import ArrayField
from django.db import models
from unfold.forms import PaginationInlineFormSet
from unfold.widgets import INPUT_CLASSES, UnfoldAdminTextareaWidget

from ori.outbound import check_url
from ori.phone_numbers import as_e164, valid_number
from tenants.models import Tenant, TenantOwned
from tenants.models.fields import EncryptedTextField, PhoneField
from tenants.slots import YEARS


def _input(**attrs: str) -> dict[str, str]:
    return {"class": " ".join(INPUT_CLASSES), **attrs}


class ListInput(forms.CharField):
    """Items on separate lines, or between commas or semicolons."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        items = (item.strip() for item in re.split(r"[,;\t\r\n]", super().clean(value)))
        return list(dict.fromkeys(filter(None, items)))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)


class PhoneInput(forms.CharField):
    """TenantForm turns it into E.164, once it knows the business's country."""


class PhoneListInput(ListInput):
    pass


class SecretInput(forms.CharField):
    """Never filled in. Left empty, it keeps what is stored."""

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(data)


def _check_year(when: date) -> None:
    """A browser takes "27" for the year 27, and the end of 9999 can be saved but not read back."""
    if when.year not in YEARS:
        raise forms.ValidationError(f"Enter a year from {YEARS[0]} to {YEARS[-1]}.")


def input_for(field: "models.Field[Any, Any]") -> forms.Field | None:
    """The form field for this model field, where the stock one will not do."""
    label = str(field.verbose_name)
    common: dict[str, Any] = {
        "label": label[:1].upper() + label[1:],
        "help_text": field.help_text,
        "required": not field.blank,
    }
    match field:
        case EncryptedTextField():
            widget = forms.PasswordInput(_input(autocomplete="new-password"))
            return SecretInput(widget=widget, **common)
        case PhoneField():
            return PhoneInput(widget=forms.TextInput(_input(type="tel")), **common)
        case ArrayField(base_field=PhoneField()):
            several = forms.TextInput(_input(placeholder="Separate numbers with commas"))
            return PhoneListInput(widget=several, **common)
        case ArrayField(base_field=models.CharField()):
            return ListInput(widget=UnfoldAdminTextareaWidget({"rows": 5}), **common)
        case models.TextField():
            return field.formfield(widget=UnfoldAdminTextareaWidget({"rows": 3}))
        case models.DateTimeField():
            moment = forms.DateTimeInput(_input(type="datetime-local"), "%Y-%m-%dT%H:%M")
            return field.formfield(widget=moment, validators=[_check_year])
        case models.DateField():
            day = forms.DateInput(_input(type="date"), "%Y-%m-%d")
            return field.formfield(widget=day, validators=[_check_year])
        case models.TimeField():
            return field.formfield(widget=forms.TimeInput(_input(type="time"), "%H:%M"))
    return None


def to_e164(typed: str, region: str) -> str:
    if (number := valid_number(typed, region)) is None:
        raise forms.ValidationError(f"“{typed}” is not a full phone number. Include the area code.")
    if number.extension:
        raise forms.ValidationError(f"“{typed}” has an extension, which Ori cannot dial.")
    return as_e164(number)


def reachable(url: str) -> str:
    """The address, if it is one that Ori may send a business's requests to."""
    try:
        check_url(url)
    except requests.RequestException as error:
        raise forms.ValidationError(str(error)) from None
    return url


class TenantForm(forms.ModelForm):  # type: ignore[type-arg]
    """Reads numbers and times as the row's business would, and keeps its links at home."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if isinstance(field, SecretInput) and self.initial.pop(name, ""):
                field.required = False
                field.widget.attrs["placeholder"] = "Saved. Leave empty to keep it."
        if "tenant" in self.fields and not self.instance._state.adding:
            self.fields["tenant"].disabled = True

    def business(self) -> Tenant:
        """The row's business as far as it is known, or a blank one with the defaults."""
        if isinstance(self.instance, Tenant):
            return Tenant(region=self.cleaned_data.get("region", self.instance.region))
        return self.cleaned_data.get("tenant") or getattr(self.instance, "tenant", Tenant())

    def clean(self) -> dict[str, Any]:
        super().clean()
        business = self.business()
        for name, value in list(self.cleaned_data.items()):
            try:
                self.cleaned_data[name] = self._localised(name, value, business)
            except forms.ValidationError as error:
                self.add_error(name, error)
        return self.cleaned_data

    def _localised(self, name: str, value: Any, business: Tenant) -> Any:
        match self.fields[name], value:
            case SecretInput(), "":
                return getattr(self.instance, name)
            case PhoneInput(), str() if value:
                return to_e164(value, business.region)
            case PhoneListInput(), _:
                return list(dict.fromkeys(to_e164(each, business.region) for each in value))
            case _, datetime():
                return value.replace(tzinfo=business.zone)
            case _, TenantOwned() if value.pk and business.pk and value.tenant_id != business.pk:
                raise forms.ValidationError("That belongs to another business.")
        return value

    def _get_validation_exclusions(self) -> set[str]:
        # A child inline has no business field, yet its unique constraints name one.
        excluded: set[str] = super()._get_validation_exclusions()  # type: ignore[misc]
        if "tenant" not in self.fields and getattr(self.instance, "tenant_id", None):
            excluded.discard("tenant")
        return excluded


class TenantFormSet(PaginationInlineFormSet):
    """Gives each child its parent's business."""

    def full_clean(self) -> None:
        if isinstance(self.instance, TenantOwned) and self.instance.tenant_id:
            for form in self.forms:
                form.instance.tenant = self.instance.tenant
        super().full_clean()
