"""Form fields that take values as people type them, and the form that ties them to a business."""

import re
from collections.abc import Callable, Iterable
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import Any

import requests
from django import forms
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils.text import Truncator
from unfold.forms import PaginationInlineFormSet
from unfold.widgets import INPUT_CLASSES, UnfoldAdminTextareaWidget

from ori.language.phone_numbers import as_e164, valid_number
from ori.net.outbound import check_url
from tenants.console.stale_forms import MergingModelForm
from tenants.models import Tenant, TenantOwned
from tenants.models.fields import EncryptedTextField, PhoneField
from tenants.scheduling.slots import YEARS

# None of these leaves it open which figure is the month.
DAY_FORMATS = ["%Y-%m-%d", "%Y/%m/%d"] + [
    written.format(month)
    for month in ("%b", "%B")
    for written in ("%d {} %Y", "{} %d %Y", "{} %d, %Y")
]
TIME_FORMATS = ["%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M%p", "%I %p", "%I%p"]
LONGEST_LEAVE = timedelta(days=366)


def _input(**attrs: str) -> dict[str, str]:
    return {"class": " ".join(INPUT_CLASSES), **attrs}


def _each(read: Callable[[str], Any], items: Iterable[str]) -> list[Any]:
    """Every item that is wrong is named, in an error whose `value` it is."""
    good, errors = [], []
    for item in items:
        try:
            good.append(read(item))
        except forms.ValidationError as error:
            words = error.messages[0]
            named = words if item in words else f"“{Truncator(item).chars(40)}”: {words}"
            errors.append(
                forms.ValidationError("%(words)s", params={"words": named, "value": item})
            )
    if errors:
        raise forms.ValidationError(errors)
    return list(dict.fromkeys(good))


class ListInput(forms.CharField):
    """Items on separate lines, or between commas or semicolons. A list is taken as it is."""

    splits_at, joins_with = r"[,;\t\r\n]", ", "

    def __init__(self, *, item: forms.Field | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.item = item or forms.CharField()

    def prepare_value(self, value: Any) -> Any:
        return self.joins_with.join(self.written(value)) if isinstance(value, list) else value

    def written(self, values: list[Any]) -> list[str]:
        return [str(each) for each in values]

    def clean(self, value: Any) -> list[Any]:
        super().clean(self.prepare_value(value))
        return _each(self.read, self._items(value))

    def read(self, item: str) -> Any:
        return self.item.clean(item)

    def has_changed(self, initial: Any, data: Any) -> bool:
        shown = initial if isinstance(data, list) else self.prepare_value(initial)
        return not self.disabled and self._items(shown) != self._items(data)

    def _items(self, value: Any) -> list[str]:
        is_split = isinstance(value, list)
        items = self.written(value) if is_split else re.split(self.splits_at, value or "")
        return [tidied for item in items if (tidied := " ".join(item.split()))]


class LinesInput(ListInput):
    """Sentences, one to a line."""

    splits_at, joins_with = r"[\r\n]", "\n"


class DaysInput(LinesInput):
    """Days, or runs of them such as "2027-07-05 to 2027-07-16"."""

    # The comma of "July 5, 2027" parts nothing.
    splits_at = r"[;\t\r\n]|,(?!\s*\d{4}(?![-/]))"

    def written(self, values: list[Any]) -> list[str]:
        if not all(isinstance(each, date) for each in values):
            return super().written(values)
        numbered = enumerate(sorted(set(values)))
        runs = groupby(numbered, lambda pair: pair[1].toordinal() - pair[0])
        days = ([str(day) for _, day in run] for _, run in runs)
        return [" to ".join([first, *others[-1:]]) for first, *others in days]

    def clean(self, value: Any) -> list[date]:
        return sorted({day for run in super().clean(value) for day in run})

    def read(self, item: str) -> tuple[date, ...]:
        ends = [
            self.item.clean(each) for each in re.split(r" (?:to|-) | ?[–—] ?", item, maxsplit=1)
        ]
        length = ends[-1] - ends[0]
        if not timedelta(0) <= length <= LONGEST_LEAVE:
            raise forms.ValidationError("Put the earlier day first, and give at most a year.")
        return tuple(ends[0] + timedelta(days=ahead) for ahead in range(length.days + 1))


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


class DayInput(forms.DateField):
    widget = forms.DateInput(_input(type="date"), "%Y-%m-%d")
    input_formats = DAY_FORMATS
    default_error_messages = {"invalid": "Write a day with its year, as 2027-07-05 or 5 July 2027."}
    default_validators = [_check_year]


def input_for(field: "models.Field[Any, Any]") -> forms.Field | None:
    """The form field for this model field, where the stock one will not do."""
    label = str(field.verbose_name)
    common: dict[str, Any] = {
        "label": label[:1].upper() + label[1:],
        "help_text": field.help_text,
        "required": not field.blank,
    }
    lines = UnfoldAdminTextareaWidget({"rows": 3})
    match field:
        case EncryptedTextField():
            widget = forms.PasswordInput(_input(autocomplete="new-password"))
            return SecretInput(widget=widget, **common)
        case PhoneField():
            return PhoneInput(widget=forms.TextInput(_input(type="tel")), **common)
        case ArrayField(base_field=PhoneField()):
            several = forms.TextInput(_input(placeholder="Separate numbers with commas"))
            return PhoneListInput(widget=several, **common)
        case ArrayField(base_field=models.CharField() as each):
            return ListInput(item=each.formfield(), widget=lines, **common)
        case ArrayField(base_field=models.TextField() as each):
            return LinesInput(item=each.formfield(), widget=lines, **common)
        case ArrayField(base_field=models.DateField()):
            return DaysInput(item=DayInput(), widget=lines, **common)
        case models.TextField():
            return field.formfield(widget=lines)
        case models.DateTimeField():
            moment = forms.DateTimeInput(_input(type="datetime-local"), "%Y-%m-%dT%H:%M")
            return field.formfield(widget=moment, validators=[_check_year])
        case models.DateField():
            return field.formfield(form_class=DayInput)
        case models.TimeField():
            return field.formfield(
                widget=forms.TimeInput(_input(type="time"), "%H:%M"),
                input_formats=TIME_FORMATS,
                error_messages={"invalid": "Write a time of day, as 17:30 or 5:30 pm."},
            )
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


class TenantForm(MergingModelForm):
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
            case PhoneInput() | ListInput(), _ if self._is_untouched(name):
                return getattr(self.instance, name)
            case PhoneInput(), str() if value:
                return to_e164(value, business.region)
            case PhoneListInput(), _:
                return _each(lambda typed: to_e164(typed, business.region), value)
            case field, datetime() if not field.disabled:
                return value.replace(tzinfo=business.zone)
            case _, TenantOwned() if value.pk and business.pk and value.tenant_id != business.pk:
                raise forms.ValidationError("That belongs to another business.")
        return value

    def _is_untouched(self, name: str) -> bool:
        """What is stored stays as it is, even if it would be read otherwise when typed today."""
        is_stored = not self.instance._state.adding and hasattr(self.instance, name)
        return is_stored and name not in self.changed_data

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

    def overtaken(self) -> list[Any]:
        """The forms of rows that someone else has removed since the page was opened."""
        return [form for form in self.initial_forms if self._is_gone(form)]

    def _is_gone(self, form: Any) -> bool:
        return form.instance._state.adding and bool(form.data.get(form.add_prefix("id")))

    def _should_delete_form(self, form: Any) -> bool:
        return self._is_gone(form) or super()._should_delete_form(form)
