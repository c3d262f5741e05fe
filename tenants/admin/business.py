import re
from collections import Counter
from collections.abc import Collection
from datetime import time
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.utils import get_deleted_objects
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse

from tenants.accounts.access import OWNERS, WORKERS, is_operator
from tenants.admin.base import (
    STAFF_ONLY,
    Fieldsets,
    TenantAdmin,
    TenantStackedInline,
    TenantTabularInline,
    without,
)
from tenants.admin.deleting import Consequences, counted
from tenants.business.readiness import setup_problems
from tenants.console.forms import TenantForm, TenantFormSet
from tenants.console.navigation import Notice, Place, Section
from tenants.models import (
    Holiday,
    Membership,
    Number,
    OnCall,
    OpeningHours,
    Service,
    Technician,
    Tenant,
    Transfer,
    TwilioAccount,
)
from tenants.models.business import new_feed_token
from tenants.privacy.files import delete_files, files_of_business
from tenants.scheduling.feed import feed_url

GREETING, HOURS, SERVICES = "Greeting and voice", "Hours and holidays", "Services and area"
CREW, BOOKING, URGENT = "Technicians", "Booking", "Urgent jobs"
PEOPLE, LINE = "People", "Phone line"


SIGNS = {"CA": "$", "US": "$", "AU": "$", "NZ": "$", "GB": "£", "IE": "€", "IN": "₹"}


class BusinessForm(TenantForm):
    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if fee := given.get("call_out_fee"):
            given["call_out_fee"] = _with_its_sign(fee, self.business().region)
        return given


def _with_its_sign(fee: str, region: str) -> str:
    """A bare 89 is in the country's own money, and a fee of nothing is no fee."""
    amount = re.fullmatch(r"([$£€₹]?) ?(\d[\d,.]*)", fee)
    if amount is None:
        return fee
    sign, figures = amount.groups()
    return f"{sign or SIGNS.get(region, '')}{figures}" if figures.strip("0,.") else ""


def make_bookable(tenant: Tenant, *, crew: bool, hours: bool) -> None:
    """What a new business starts with, where it was given none."""
    if crew:
        Technician.objects.create(tenant=tenant, name="Owner")
    if hours:
        OpeningHours.objects.bulk_create(
            OpeningHours(tenant=tenant, weekday=weekday, opens=time(9), closes=time(17))
            for weekday in range(OpeningHours.Weekday.SATURDAY)
        )


class ServiceForm(TenantForm):
    def summary(self) -> list[str]:
        """What is shown beside its name while it is closed."""
        service = self.instance
        return [
            service.get_booking_display() if service.booking != Service.Booking.BOOK else "",
            f"{service.minutes} minutes" if service.minutes else "",
            f"Needs {service.skill}" if service.skill else "",
        ]


class TechnicianForm(TenantForm):
    def summary(self) -> list[str]:
        technician = self.instance
        state = "" if technician.takes_bookings else "Takes no bookings"
        return [state, ", ".join(technician.skills), technician.hours]


class NamedFormSet(TenantFormSet):
    """Callers and business files tell these rows apart by name."""

    def clean(self) -> None:
        super().clean()
        named = [
            (form, name.casefold())
            for form in self.forms
            if (name := getattr(form, "cleaned_data", {}).get("name"))
            if not self._should_delete_form(form)
        ]
        uses = Counter(name for _, name in named)
        for form, name in named:
            if uses[name] > 1 and "name" in form.changed_data:
                form.add_error("name", "Another has this name. Give each its own.")


class CrewFormSet(NamedFormSet):
    def clean(self) -> None:
        for form in filter(self._should_delete_form, self.initial_forms):
            if form.instance.pk and form.instance.appointments.exists():
                raise ValidationError(
                    f"{form.instance} has appointments, so cannot be removed. "
                    "Turn off “Takes bookings” instead."
                )
            if taken := Consequences(Technician.objects.filter(pk=form.instance.pk)).taken():
                raise ValidationError(
                    f"Removing {form.instance} would also delete "
                    f"{', '.join(map(counted, taken.values()))}. "
                    "Delete that first, or turn off “Takes bookings” instead."
                )
        super().clean()


class Explained:
    """An inline that owners edit, with a sentence above it."""

    editors: Collection[str] = OWNERS
    template_before = "admin/tenants/tenant/about.html"
    about = ""


class OwnersInline(Explained, TenantTabularInline):
    hide_title = True


class CardsInline(Explained, TenantStackedInline):
    """Each row is one line until it is opened."""

    formset = NamedFormSet
    collapsible = True


class HoursInline(OwnersInline):
    model, under = OpeningHours, HOURS


class HolidayInline(OwnersInline):
    model, under = Holiday, HOURS


class ServiceInline(CardsInline):
    model, under = Service, SERVICES
    about = "The work that callers ask for. Open one to say how it is booked."
    fields = ["name", "booking", "minutes", "skill", "examples", "questions", "keywords"]
    form = ServiceForm


class TechnicianInline(CardsInline):
    model, under = Technician, CREW
    about = "Each has a diary. A job goes to whoever can do it and has least booked that day."
    fields = ["name", "skills", "hours", "days_off", "takes_bookings"]
    form, formset = TechnicianForm, CrewFormSet


class RotaInline(OwnersInline):
    model, under = OnCall, URGENT
    about = (
        "Whoever is on call gets urgent transfers, and is rung first about an emergency. "
        "Write hours as Mon-Fri 5pm-8am, Sat-Sun. A day with no times is the whole day."
    )


class TransferInline(OwnersInline):
    model, under = Transfer, PEOPLE
    formset = NamedFormSet
    about = "A caller who asks for one of these, such as Mike or billing, is put through."


class MemberInline(TenantTabularInline):
    model, under = Membership, PEOPLE
    editors = STAFF_ONLY
    hide_title = True
    readonly_fields = ["username"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["user" if is_operator(request.user) else "username", "role"]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).select_related("user")

    def username(self, membership: Membership) -> str:
        return membership.user.username


class NumberInline(TenantTabularInline):
    """Whoever holds a number gets its calls, so only staff hand them out."""

    model, under = Number, LINE
    editors = STAFF_ONLY
    hide_title = True


class TwilioInline(Explained, TenantStackedInline):
    model, under = TwilioAccount, LINE
    about = "To pick or buy a number and have Ori set it up, open Settings → Phone line."
    max_num = 1
    verbose_name_plural = "own Twilio account (optional)"


@admin.register(Tenant)
class BusinessAdmin(TenantAdmin):
    place = Place(
        Section.SETUP,
        "storefront",
        0,
        "Business",
        hint="Greeting, hours, services, booking rules, people and phone line.",
    )
    editors = OWNERS
    form = BusinessForm
    list_display = ["name", "numbers", "time_zone", "is_demo"]
    search_fields = ["name", "slug"]
    actions = ["replace_feed_link"]
    warn_unsaved_form = True
    inlines = [
        HoursInline,
        HolidayInline,
        ServiceInline,
        TechnicianInline,
        RotaInline,
        TransferInline,
        MemberInline,
        NumberInline,
        TwilioInline,
    ]
    fieldsets = [
        (GREETING, {"fields": ["name", "greeting", "voice", "slug", "is_demo"]}),
        (HOURS, {"fields": ["time_zone", "after_hours"]}),
        (SERVICES, {"fields": ["region", "at_premises", "service_area", "streets"]}),
        (CREW, {"fields": []}),
        (
            BOOKING,
            {
                "fields": [
                    "job_minutes",
                    "start_every_minutes",
                    "travel_minutes",
                    "arrival_window_minutes",
                    "call_out_fee",
                    "notice_hours",
                    "horizon_days",
                    "reminder_hours",
                    "texts_back",
                    "calendar_feed",
                ]
            },
        ),
        (URGENT, {"fields": ["urgent_phrases", "on_call_numbers"]}),
        (PEOPLE, {"fields": ["owner_number", "transfer_number", "dispatch_numbers", "summary_at"]}),
        (
            LINE,
            {
                "fields": [
                    "forwarding_number",
                    "blocklist",
                    "record_calls",
                    "max_call_minutes",
                    "max_calls_per_caller_hour",
                    "daily_budget",
                ]
            },
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related("number_set")

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Fieldsets:
        fieldsets = super().get_fieldsets(request, obj)
        # The feed's link is a credential, which would outlast a viewer's membership.
        return (
            fieldsets if self.may(request, WORKERS, obj) else without({"calendar_feed"}, fieldsets)
        )

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["calendar_feed", *([] if is_operator(request.user) else ["slug", "is_demo"])]

    def get_prepopulated_fields(self, request: HttpRequest, obj: Any = None) -> dict[str, Any]:
        return {} if obj else {"slug": ["name"]}

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_operator(request.user)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Records that cannot be deleted one by one go with their business."""
        listing, counts, _, protected = get_deleted_objects(objs, request, self.admin_site)
        return listing, counts, set(), protected

    def delete_model(self, request: HttpRequest, obj: Tenant) -> None:
        delete_files(files_of_business(obj))
        super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        for tenant in queryset:
            self.delete_model(request, tenant)

    def numbers(self, tenant: Tenant) -> str:
        return ", ".join(number.e164 for number in tenant.number_set.all()) or "-"

    @admin.display(description="Private calendar feed")
    def calendar_feed(self, tenant: Tenant) -> str:
        return feed_url(tenant) if tenant.pk else "Shown once the business is saved."

    @admin.action(description="Replace the calendar feed's link", permissions=["change"])
    def replace_feed_link(self, request: HttpRequest, tenants: Any) -> None:
        for tenant in tenants:
            tenant.feed_token = new_feed_token()
            tenant.save(update_fields=["feed_token"])
            self.log_change(request, tenant, "Replaced the calendar feed's link.")
            messages.success(request, f"The old link for {tenant} no longer works.")

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        tenant = form.instance
        if not change:
            needs_hours = not tenant.openinghours_set.exists()
            make_bookable(tenant, crew=not tenant.technician_set.exists(), hours=needs_hours)
            if needs_hours:
                messages.info(request, "Opening hours start as Monday to Friday, 9 to 5.")
        for problem in setup_problems(tenant):
            messages.warning(request, problem)

    def needs_attention(self, request: HttpRequest) -> list[Notice]:
        return [
            Notice(f"{tenant}: {problem}", reverse("admin:tenants_tenant_change", args=[tenant.pk]))
            for tenant in Tenant.objects.prefetch_related(
                "number_set",
                "openinghours_set",
                "technician_set",
                "service_set",
                "oncall_set",
                "transfer_set",
            )
            for problem in setup_problems(tenant)
        ]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        """Each tab holds a fieldset and the inlines `under` it. The first with an error opens."""
        form = context["adminform"].form
        tabs = []
        for fieldset in context["adminform"]:
            inlines = [
                inline
                for inline in context["inline_admin_formsets"]
                if inline.opts.under == fieldset.name
            ]
            errors = sum(name in form.errors for name in fieldset.fields) + sum(
                inline.formset.total_error_count() for inline in inlines
            )
            tabs.append(
                {"title": fieldset.name, "fieldset": fieldset, "inlines": inlines, "errors": errors}
            )
            fieldset.name = None
        first = next((index for index, tab in enumerate(tabs) if tab["errors"]), 0)
        context |= {"business_tabs": tabs, "first_tab": first}
        return super().render_change_form(request, context, *args, **kwargs)
