"""A business as its dialogues know it."""

from datetime import datetime

from ori.booking.business import AfterHours, Booking, Business, Service
from ori.booking.hours import Shift
from tenants.business.trades import is_standard
from tenants.models import Tenant


def business_of(tenant: Tenant, now: datetime) -> Business:
    holidays = tenant.holiday_set.filter(date__gte=now.astimezone(tenant.zone).date())
    return Business(
        name=tenant.name,
        time_zone=tenant.time_zone,
        greeting=tenant.greeting,
        region=tenant.region,
        shifts=tuple(
            Shift(hours.weekday, hours.opens, hours.closes)
            for hours in tenant.openinghours_set.all()
        ),
        holidays=tuple(holidays.values_list("date", flat=True)),
        services=services_of(tenant),
        towns=tuple(tenant.towns),
        postal_prefixes=tuple(tenant.postal_prefixes),
        job_minutes=tenant.job_minutes,
        notice_hours=tenant.notice_hours,
        horizon_days=tenant.horizon_days,
        at_premises=tenant.at_premises,
        arrival_window_minutes=tenant.arrival_window_minutes,
        call_out_fee=tenant.call_out_fee,
        urgent_phrases=tuple(tenant.urgent_phrases),
        after_hours=AfterHours(tenant.after_hours),
        transfers=tuple(tenant.transfer_set.values_list("name", flat=True)),
    )


def services_of(tenant: Tenant) -> tuple[Service, ...]:
    return tuple(
        Service(
            each.name,
            tuple(each.keywords),
            tuple(each.examples),
            each.minutes,
            each.skill,
            tuple(each.questions),
            Booking(each.booking),
            is_standard(each.name, each.examples),
        )
        for each in tenant.service_set.all()
    )
