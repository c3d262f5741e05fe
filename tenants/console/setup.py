"""Starting a business from a trade's template."""

from django.db import transaction

from tenants.console.trades import Trade
from tenants.models import OpeningHours, Service, Tenant


@transaction.atomic
def apply_trade(tenant: Tenant, trade: Trade) -> None:
    """Replace the business's booking settings, hours and services with the trade's."""
    for field, value in trade.settings.items():
        setattr(tenant, field, value)
    tenant.save()
    tenant.openinghours_set.all().delete()
    tenant.service_set.all().delete()
    OpeningHours.objects.bulk_create(
        OpeningHours(tenant=tenant, weekday=weekday, opens=trade.opens, closes=trade.closes)
        for weekday in trade.weekdays
    )
    Service.objects.bulk_create(
        Service(tenant=tenant, name=name, keywords=keywords)
        for name, keywords in trade.services.items()
    )
