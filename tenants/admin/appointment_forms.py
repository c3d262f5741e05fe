"""Booking, correcting and reassigning by hand."""

import uuid
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import dateformat, timezone
from unfold.widgets import (
    UnfoldAdminRadioSelectWidget,
    UnfoldAdminSelectWidget,
    UnfoldBooleanWidget,
)

from ori.booking.business import Work
from ori.language.names.likeness import is_one_name
from tenants.console.forms import TenantForm
from tenants.customers import contacts
from tenants.models import Appointment, Contact, Service, Technician, Tenant
from tenants.scheduling.availability import free_by_technician, is_off, work_of
from tenants.scheduling.slots import Span

ANOTHER = "another"
MOST_OFFERED = 4


class VisitForm(TenantForm):
    """The business's rules, as they bear on one appointment."""

    service = forms.ChoiceField(required=False, widget=UnfoldAdminSelectWidget)
    technician: "forms.ModelChoiceField[Technician]" = forms.ModelChoiceField(
        None, required=False, empty_label="Whoever is free", widget=UnfoldAdminSelectWidget
    )
    fee = forms.BooleanField(required=False, widget=UnfoldBooleanWidget)

    # It is shown only when there is a question to ask.
    customer = forms.CharField(label="Who is this?", required=False, widget=forms.HiddenInput)

    field_order = ["tenant", "customer", "starts_at", "service", "technician"]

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
        fields["caller_number"].label = "Their mobile"
        fields["phone"].label, fields["phone"].help_text = "Another number to call", ""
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
        given, tenant = super().clean(), self.business()
        if tenant.pk is not None and "service" in given:
            self.work = self._work(tenant, given["service"])
            self._check_skills(tenant, given)
            self.customer_meant = self._customer(tenant, given)
        return given

    def _check_skills(self, tenant: Tenant, given: dict[str, Any]) -> None:
        booked = self.instance
        needs, who = " and ".join(self.work.skills), given.get("technician")
        is_as_it_was = booked.pk and "service" not in self.changed_data
        if is_as_it_was and (who is None or who.pk == booked.technician_id):
            return
        crew = tenant.technician_set.filter(takes_bookings=True)
        if who and not who.has(self.work.skills):
            self.add_error("technician", f"This work needs {needs}, which {who} lacks.")
        elif needs and not (who or any(each.has(self.work.skills) for each in crew)):
            self.add_error("service", f"This work needs {needs}, which no technician has.")

    def _customer(self, tenant: Tenant, given: dict[str, Any]) -> Contact | None:
        """Whose booking it is. Under a name that is not the one on file, it asks."""
        name, answer, booked = given.get("name"), given.get("customer", ""), self.instance
        if not name or (booked.pk and not {"name", "caller_number"} & {*self.changed_data}):
            return None
        number = given.get("caller_number") or given.get("phone", "")
        known = contacts.customers_on(tenant, number)
        if booked.contact:
            known.append(booked.contact)
        elif (page_of := self.initial.get("page_of", "")).isdecimal():
            known[:0] = tenant.contact_set.filter(pk=page_of)
        alike = [each for each in known if is_one_name(each.name, name)]
        if alike or not known:
            return next((each for each in alike if each.name), next(iter(alike), None))
        offered = {str(each.pk): each for each in known[:MOST_OFFERED]}
        choices = {pk: f"The same customer: rename {x} to {name}" for pk, x in offered.items()}
        choices[ANOTHER] = f"Another customer: add {name}, and leave the others as they are"
        self.fields["customer"].widget = UnfoldAdminRadioSelectWidget(choices=list(choices.items()))
        if answer not in choices:
            names = " and ".join(map(str, offered.values()))
            self.add_error("customer", f"The customer on file is {names}. Choose one of these.")
        return Contact(tenant=tenant) if answer == ANOTHER else offered.get(answer)

    def doubts(self) -> list[str]:
        """What is odd about a new time. A person may pick it all the same."""
        start, who = self.cleaned_data.get("starts_at"), self.cleaned_data.get("technician")
        if not (start and hasattr(self, "work")) or "starts_at" not in self._new():
            return []
        tenant, when = self.business(), dateformat.format(start, "l j F Y, g:i A")
        job = Span(start, start + timedelta(minutes=self.work.minutes))
        hours = tenant.openinghours_set.filter(weekday=start.weekday())
        if start < timezone.now():
            untold = " The customer is not texted." if job.end <= timezone.now() else ""
            return [f"{when} has passed.{untold}"]
        if not hours or tenant.holiday_set.filter(date=start.date()).exists():
            return [f"{when} is on a day when you are closed."]
        if not any(each.opens <= start.time() < each.closes for each in hours):
            return [f"{when} is outside your opening hours."]
        is_away = who and is_off(who, job, tenant.zone)
        return [f"{who} is not working on {when}."] if is_away else []

    def _new(self) -> Collection[str]:
        """A new booking's fields may be filled in from the address, yet are all new."""
        return self.changed_data if self.instance.pk else self.fields

    def arguments(self) -> dict[str, Any]:
        """As scheduling takes them."""
        given = {name: value for name, value in self.cleaned_data.items() if name != "service"}
        fee = self.fee_asked if given.get("fee") else ""
        return given | {"work": self.work, "fee": fee, "customer": self.customer_meant}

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
        self.fields["caller_number"].help_text = "Ori texts a confirmation and a reminder."

    def arguments(self) -> dict[str, Any]:
        given, on_file = super().arguments(), self.customer_meant
        # With no other number typed, the one that they like to be called on stands.
        phone = given["phone"] or (on_file and on_file.phone) or given["caller_number"]
        return given | {"phone": phone, "key": f"console:{given['key']}"}


class AmendForm(VisitForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer(self.instance.tenant)
        self.initial.setdefault("technician", self.instance.technician_id)
        self.fields["caller_number"].help_text = (
            "Texts go here. Change it, and the old one is taken for a wrong number: its link "
            "stops working, and it is no longer this customer's."
        )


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
