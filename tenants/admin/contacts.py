from typing import Any

from django import forms
from django.contrib import admin

from tenants.admin.base import ReadOnly, TenantAdmin, TenantTabularInline, local_time
from tenants.admin.forms import TenantForm, to_e164
from tenants.models import Appointment, Contact, Identity
from tenants.navigation import Place, Section


class IdentityForm(TenantForm):
    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if given.get("kind") == Identity.Kind.PHONE and given.get("value"):
            try:
                given["value"] = to_e164(given["value"], self.business().region)
            except forms.ValidationError as error:
                self.add_error("value", error)
        return given


class IdentityInline(TenantTabularInline):
    model = Identity
    form = IdentityForm
    verbose_name_plural = "recognised by"
    hide_title = True


class AppointmentInline(ReadOnly, TenantTabularInline):
    model = Appointment
    fields = ["starts_at", "job", "status"]
    show_change_link = True


@admin.register(Contact)
class ContactAdmin(TenantAdmin):
    place = Place(Section.WORK, "contacts", 40)
    list_display = ["__str__", "phone", "address", local_time("created_at", "first seen")]
    search_fields = ["name", "phone", "email", "address", "identities__value"]
    inlines = [IdentityInline, AppointmentInline]
