from hashlib import sha256
from typing import Any

from django import forms
from django.utils import timezone

from ori.files.plaintext import tidy
from ori.language.places.addresses import Address, find_address, find_town
from tenants.business.profile import business_of
from tenants.console.forms import to_e164
from tenants.models import Appointment

OUTSIDE_AREA = "outside_area"
CHANGED_MEANWHILE = "This booking changed while the page was open. Please check it again."


def one_line(text: str) -> str:
    return ", ".join(filter(None, (tidy(line).rstrip(",") for line in text.splitlines())))


class Line(forms.CharField):
    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class DetailsForm(forms.Form):
    name = Line(label="Your name", max_length=200, widget=forms.TextInput({"autocomplete": "name"}))
    address = Line(
        label="Address",
        max_length=500,
        widget=forms.Textarea({"autocomplete": "street-address", "rows": 2}),
        help_text="The number, street, any unit, and the town.",
    )
    phone = Line(
        label="Number to call you on",
        max_length=40,
        required=False,
        widget=forms.TelInput({"autocomplete": "tel"}),
        help_text="Texts still go to the phone that made the booking.",
    )
    # So that nobody vouches for, or undoes, a change that they have not seen.
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, appointment: Appointment, data: Any = None) -> None:
        self.appointment = appointment
        shown = {
            field: one_line(getattr(appointment, field)) for field in ("name", "address", "phone")
        }
        seen = sha256(repr((shown, appointment.starts_at.timestamp())).encode()).hexdigest()[:16]
        super().__init__(data, initial=shown | {"seen": seen}, label_suffix="")
        if appointment.tenant.at_premises:
            del self.fields["address"]

    @property
    def is_stale(self) -> bool:
        return bool(self.data.get("seen") != self.initial["seen"])

    def corrections(self) -> dict[str, str]:
        given = {field: value for field, value in self.cleaned_data.items() if field != "seen"}
        return {field: value for field, value in given.items() if value != self.initial[field]}

    def clean_phone(self) -> str:
        typed: str = self.cleaned_data["phone"]
        if typed in ("", self.initial["phone"]):
            return typed
        return to_e164(typed, self.appointment.tenant.region)

    def clean_address(self) -> str:
        typed: str = self.cleaned_data["address"]
        tenant = self.appointment.tenant
        if typed == self.initial["address"] or not (towns := tenant.towns):
            return typed
        found = find_address(typed, asked=True, towns=towns)
        # A lot on a concession road is an address too, though no parser reads it.
        after_commas = (find_town(part, towns) for part in typed.split(",")[1:])
        town = (found.address.town if found else "") or next(filter(None, after_commas), "")
        if not town:
            raise forms.ValidationError(f"Please add the town, as in: {typed}, {towns[0]}")
        code = found.address.postal_code if found else ""
        if not business_of(tenant, timezone.now()).covers(Address(town=town, postal_code=code)):
            raise forms.ValidationError(
                f"{town} is outside the area that {tenant.name} covers, so the booking has not "
                "changed. We have asked the team to call you.",
                code=OUTSIDE_AREA,
            )
        return typed
