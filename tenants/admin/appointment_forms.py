"""Booking, correcting and reassigning by hand."""

import uuid
from typing import Any

from django import forms
from django.http import QueryDict
from unfold.widgets import (
    UnfoldAdminRadioSelectWidget,
    UnfoldAdminSelectWidget,
    UnfoldBooleanWidget,
)

from ori.booking.business import Work
from tenants.admin.forms import TenantForm
from tenants.availability import free_by_technician, is_off, work_of
from tenants.models import Appointment, Service, Technician, Tenant
from tenants.slots import Span


class VisitForm(TenantForm):
    """The business's rules, as they bear on one appointment."""

    service = forms.ChoiceField(required=False, widget=UnfoldAdminSelectWidget)
    technician: "forms.ModelChoiceField[Technician]" = forms.ModelChoiceField(
        None, required=False, empty_label="Whoever is free", widget=UnfoldAdminSelectWidget
    )
    fee = forms.BooleanField(required=False, widget=UnfoldBooleanWidget)

    field_order = ["tenant", "starts_at", "service", "technician"]

    def offer(self, tenant: Tenant | None) -> None:
        """With no business known yet, it offers what those in view have, and checks later."""
        own = {"tenant": tenant} if tenant else {}
        booked = self.instance
        services = Service.objects.filter(**own).exclude(booking=Service.Booking.DECLINE)
        choices = {"": "Other work"} | {each.name: _described(each) for each in services}
        choices.setdefault(booked.service, booked.service)
        fields: dict[str, Any] = self.fields
        fields["service"].choices = choices.items()
        fields["technician"].queryset = Technician.objects.filter(**own)
        self.initial.update(service=booked.service, fee=bool(booked.fee))
        fields["site_name"].label = "Who opens the door"
        fields["site_name"].help_text = "If it is not the customer: a tenant or a relative, say."
        fields["site_phone"].help_text = "Texted only when you mark the job on the way."
        fee = booked.fee or (tenant.call_out_fee if tenant else "")
        if fee:
            fields["fee"].label = f"They accept the {fee} call-out fee"
        else:
            del fields["fee"]
        if tenant and tenant.arrival_window_minutes and not tenant.at_premises:
            fields["starts_at"].help_text = (
                f"They are promised an arrival within {tenant.arrival_window_minutes} minutes "
                "of this, and before closing."
            )
        self.fee_asked = fee

    def clean(self) -> dict[str, Any]:
        given, tenant, booked = super().clean(), self.business(), self.instance
        if tenant.pk is None or "service" not in given:
            return given
        self.work = self._work(tenant, given["service"])
        needs, who = " and ".join(self.work.skills), given.get("technician")
        is_as_it_was = booked.pk and "service" not in self.changed_data
        if is_as_it_was and (who is None or who.pk == booked.technician_id):
            return given
        crew = tenant.technician_set.filter(takes_bookings=True)
        if who and not who.has(self.work.skills):
            self.add_error("technician", f"This work needs {needs}, which {who} lacks.")
        elif needs and not (who or any(each.has(self.work.skills) for each in crew)):
            self.add_error("service", f"This work needs {needs}, which no technician has.")
        return given

    def arguments(self) -> dict[str, Any]:
        """As scheduling takes them."""
        given = {name: value for name, value in self.cleaned_data.items() if name != "service"}
        return given | {"work": self.work, "fee": self.fee_asked if given.get("fee") else ""}

    def _work(self, tenant: Tenant, name: str) -> Work:
        if self.instance.pk and "service" not in self.changed_data:
            return work_of(tenant, self.instance)
        if not name:
            return work_of(tenant)
        if not (service := tenant.service_set.filter(name=name).first()):
            raise forms.ValidationError({"service": "That belongs to another business."})
        skills = (service.skill,) if service.skill else ()
        return Work(service.minutes or tenant.job_minutes, skills, name)


def _described(service: Service) -> str:
    facts = [f"{service.minutes} min" if service.minutes else "", service.skill]
    return f"{service} ({', '.join(filter(None, facts))})" if any(facts) else str(service)


class BookingForm(VisitForm):
    # So that pressing the button twice books once.
    key = forms.UUIDField(initial=uuid.uuid4, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer(self.fields["tenant"].initial)
        self.fields["caller_number"].label = "Their mobile"
        self.fields["caller_number"].help_text = "Ori texts a confirmation and a reminder."
        self.fields["phone"].label = "Another number to call"
        self.fields["phone"].help_text = ""


class AmendForm(VisitForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer(self.instance.tenant)
        self.initial.setdefault("technician", self.instance.technician_id)


class ReassignForm(forms.Form):
    """Skills and hours are pointed out, and left to the person's judgement."""

    def __init__(self, data: QueryDict | None, appointment: Appointment) -> None:
        super().__init__(data)
        tenant, job = appointment.tenant, Span(appointment.starts_at, appointment.ends_at)
        free = free_by_technician(tenant, [job], ignoring=[appointment])

        def described(who: Technician) -> str:
            state = "free" if free.get(who) else "busy then"
            facts = ["not working then" if is_off(who, job, tenant.zone) else state]
            facts += [f"lacks {skill}" for skill in appointment.skills if not who.has([skill])]
            return f"{who}: {', '.join(facts)}"

        others = tenant.technician_set.exclude(pk=appointment.technician_id)
        field: Any = forms.ModelChoiceField(
            others.filter(takes_bookings=True),
            label="Give it to",
            widget=UnfoldAdminRadioSelectWidget,
        )
        field.label_from_instance = described
        self.fields["technician"] = field
