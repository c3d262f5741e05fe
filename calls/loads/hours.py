"""When transporters may be rung: by their own clock, wherever the business is."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from calls.models import CallingRules
from tenants.models import Tenant

INDIA = ZoneInfo("Asia/Kolkata")


def rules_of(tenant: Tenant) -> CallingRules:
    return CallingRules.objects.filter(tenant=tenant).first() or CallingRules(tenant=tenant)


def day_of(moment: datetime) -> date:
    return moment.astimezone(INDIA).date()


def next_opening(rules: CallingRules, moment: datetime) -> datetime:
    """The first time, from this one on, that is within calling hours."""
    opens = datetime.combine(day_of(moment), rules.opens, INDIA)
    closes = datetime.combine(day_of(moment), rules.closes, INDIA)
    return max(moment, opens) if moment < closes else opens + timedelta(days=1)
