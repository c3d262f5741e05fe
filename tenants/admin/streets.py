from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, F, Func, IntegerField, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.text import Truncator
from unfold.decorators import action
from unfold.widgets import UnfoldAdminFileFieldWidget, UnfoldAdminTextInputWidget

from tenants.accounts import audit
from tenants.accounts.access import OWNERS
from tenants.admin.base import ReadOnlyAdmin
from tenants.business.address_list import replace_streets, upload
from tenants.console.navigation import Place, Section
from tenants.console.pages import form_page, posted
from tenants.models import AddressLoad, Street

LIST = "admin:tenants_street_changelist"
MOST_LOADS_SHOWN = 5


class BusinessForm(forms.Form):
    def __init__(self, business: forms.Field, *args: Any) -> None:
        super().__init__(*args)
        self.fields = {"tenant": business, **self.fields}


class UploadForm(BusinessForm):
    file = forms.FileField(
        widget=UnfoldAdminFileFieldWidget,
        help_text="CSV, XLSX or GeoJSON, zipped or not, up to 256 MB. Put several in one zip.",
    )
    region = forms.CharField(
        label="Province or state",
        max_length=40,
        required=False,
        widget=UnfoldAdminTextInputWidget,
        help_text="For a national file, such as ON or TX. Towns elsewhere may share your names.",
    )


@admin.register(Street)
class StreetAdmin(ReadOnlyAdmin):
    place = Place(
        Section.SETUP,
        "signpost",
        6,
        "Address list",
        hint="Load your area’s streets, and Ori checks the addresses that it hears against them.",
    )
    editors = OWNERS
    list_display = ["name", "town", "house_numbers"]
    search_fields = ["name", "town"]
    fields = ["name", "town", "numbers"]
    actions_list = ["load", "clear"]
    list_before_template = "admin/tenants/street/summary.html"

    def house_numbers(self, street: Street) -> str:
        return Truncator(", ".join(street.numbers)).chars(60) or "Not listed"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        counts = Street.objects.aggregate(
            streets=Count("pk"),
            towns=Count("town", distinct=True, filter=~Q(town="")),
            numbers=Sum(Func(F("numbers"), function="CARDINALITY", output_field=IntegerField())),
        )
        loads = AddressLoad.objects.select_related("tenant")[:MOST_LOADS_SHOWN]
        counts = {name: f"{count:,}" for name, count in counts.items() if count}
        return super().changelist_view(request, {"counts": counts, "loads": loads})

    @action(description="Load a file", icon="upload", permissions=["work"])
    def load(self, request: HttpRequest) -> HttpResponse:
        form = UploadForm(self._business(request), posted(request), request.FILES or None)
        if form.is_valid():
            tenant, file = form.cleaned_data["tenant"], form.cleaned_data["file"]
            upload(tenant, file, region=form.cleaned_data["region"])
            audit.record(tenant, "Sent a file for the address list.", by=request.user)
            return redirect(LIST)
        lead = (
            "Use an open address file, such as your city’s address points or one from "
            "OpenAddresses, or your own sheet with an Address column, or Number, Street and Town. "
            "It replaces the list, and towns outside your service area are left out."
        )
        return form_page(self, request, form, title="Load addresses", lead=lead, button="Load")

    @action(description="Clear the list", icon="delete", permissions=["work"])
    def clear(self, request: HttpRequest) -> HttpResponse:
        form = BusinessForm(self._business(request), posted(request))
        if form.is_valid():
            replace_streets(form.cleaned_data["tenant"], {}, timezone.now())
            audit.record(form.cleaned_data["tenant"], "Cleared the address list.", by=request.user)
            messages.success(request, "The address list is empty.")
            return redirect(LIST)
        lead = "Ori will no longer check addresses against it. No booking changes."
        return form_page(
            self, request, form, title="Clear the address list?", lead=lead, button="Clear it"
        )

    def _business(self, request: HttpRequest) -> Any:
        return self.formfield_for_dbfield(Street._meta.get_field("tenant"), request)
