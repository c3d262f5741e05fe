"""The keys for the business itself, its diary and its people."""

from typing import Any

from django.utils import timezone

from ori.booking.hours import Shift, hours_by_days
from tenants.admin.business import BusinessForm
from tenants.admin.chat import ChatModelForm
from tenants.business.setup import replace_hours
from tenants.business_file.entries import Entry
from tenants.business_file.layout import Layout
from tenants.business_file.sections import One, Rows, sections
from tenants.business_file.values import shifts_in
from tenants.models import (
    ChatModel,
    Holiday,
    Number,
    OnCall,
    PriceTable,
    Technician,
    Tenant,
    Transfer,
)
from tenants.privacy import retention
from tenants.privacy.pages import PeriodsForm

AUTHOR = "A business file"

BUSINESS = Layout(
    Tenant,
    """slug name is_demo greeting voice time_zone region area=service_area streets at_premises
    job_minutes start_every_minutes travel_minutes arrival_window_minutes call_out_fee
    notice_hours horizon_days reminder_hours after_hours urgent_phrases texts_back summary_at
    owner=owner_number transfer_number dispatch_numbers on_call_numbers blocklist
    forwarding_number record_calls max_call_minutes max_calls_per_caller_hour daily_budget""",
    BusinessForm,
    secrets=("feed_token",),
    internal=("copy_of", "addresses_loaded_at"),
)


class OpeningHours:
    def write(self, tenant: Tenant) -> dict[str, str]:
        rows = tenant.openinghours_set.order_by("weekday", "opens", "closes")
        return hours_by_days(dict.fromkeys(Shift(x.weekday, x.opens, x.closes) for x in rows))

    def read(self, tenant: Tenant, entry: Entry) -> None:
        if (shifts := shifts_in(entry)) is None:
            return
        if any(shift.is_overnight for shift in shifts):
            entry.refuse("Close later than you open. Opening hours cannot cross midnight.")
        else:
            replace_hours(tenant, shifts)


class Retention:
    def write(self, tenant: Tenant) -> dict[str, Any]:
        days = retention.days_of(tenant)
        return {name: days.get(name) for name in retention.periods()}

    def read(self, tenant: Tenant, entry: Entry) -> None:
        given = entry.keyed({name: name for name in retention.periods()}) or {}
        form = PeriodsForm({name: each.text() for name, each in given.items()})
        for name, errors in form.errors.items():
            given[name].refuse(" ".join(map(str, errors)))
        wanted = {name: days for name, days in form.cleaned_data.items() if name in given}
        for name, days in wanted.items():
            if days and (count := retention.overdue(tenant, name, days, timezone.now())):
                given[name].note(f"The next daily sweep deletes {count:,} that are older.")
        retention.set_days(tenant, wanted, by=AUTHOR)


sections.update(
    numbers=Rows(Layout(Number, "number=e164")),
    hours=OpeningHours(),
    holidays=Rows(Layout(Holiday, "date name")),
    technicians=Rows(
        Layout(Technician, "name skills hours days_off takes_bookings"),
        known_by=("name",),
        switch="takes_bookings",
        has_unique_names=True,
    ),
    rota=Rows(Layout(OnCall, "name number hours")),
    transfers=Rows(Layout(Transfer, "name number"), known_by=("name",), has_unique_names=True),
    chat_models=Rows(
        Layout(
            ChatModel,
            "url model reasoning_effort input_price output_price position is_active",
            ChatModelForm,
            secrets=("key",),
        ),
        known_by=("url", "model"),
        switch="is_active",
    ),
    prices=One(
        Layout(
            PriceTable,
            """incoming_minute outgoing_minute transfer_minute hearing_minute speaking_thousand
            text_segment""",
        )
    ),
    retention=Retention(),
)
