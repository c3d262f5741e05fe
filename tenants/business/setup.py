"""Starting a business from a trade's template."""

from collections.abc import Iterable

from django.db import transaction

from ori.booking import business
from ori.booking.hours import Shift
from tenants.business.trades import Trade
from tenants.models import OpeningHours, Service, Tenant


@transaction.atomic
def apply_trade(tenant: Tenant, trade: Trade) -> None:
    """Replace the business's booking settings, hours and services with the trade's."""
    for field, value in trade.settings.items():
        setattr(tenant, field, value)
    tenant.save()
    replace_hours(tenant, trade.shifts)
    replace_services(tenant, trade.starting_services)


def replace_hours(tenant: Tenant, shifts: Iterable[Shift]) -> None:
    tenant.openinghours_set.all().delete()
    OpeningHours.objects.bulk_create(
        OpeningHours(tenant=tenant, weekday=each.weekday, opens=each.opens, closes=each.closes)
        for each in shifts
    )


def replace_services(tenant: Tenant, services: Iterable[business.Service]) -> None:
    tenant.service_set.all().delete()
    add_services(tenant, services)


def add_services(tenant: Tenant, services: Iterable[business.Service]) -> None:
    Service.objects.bulk_create(
        Service(
            tenant=tenant,
            name=each.name,
            keywords=list(each.keywords),
            examples=list(each.examples),
            minutes=each.minutes,
            skill=each.skill,
            questions=list(each.questions),
            booking=each.booking.value,
        )
        for each in services
    )
