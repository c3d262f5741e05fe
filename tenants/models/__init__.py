from tenants.models import experiments, webhooks
from tenants.models.api_keys import ApiKey
from tenants.models.appointments import Appointment, BlockedTime, ChosenTime, Technician
from tenants.models.base import Scoped, TenantOwned
from tenants.models.business import (
    Holiday,
    Number,
    OnCall,
    OpeningHours,
    Service,
    Tenant,
    Transfer,
    TwilioAccount,
)
from tenants.models.calendars import Calendar, CalendarEvent
from tenants.models.chat import ChatModel
from tenants.models.contacts import Contact, Identity
from tenants.models.lessons import Lesson
from tenants.models.logs import Change, Event, Summary
from tenants.models.restores import SendingHold
from tenants.models.retention import Retention
from tenants.models.spend import DailySpend, PriceTable, Reservation
from tenants.models.streets import AddressLoad, Street
from tenants.models.users import MemberInvitation, Membership, User

__all__ = [
    "AddressLoad",
    "ApiKey",
    "Appointment",
    "BlockedTime",
    "Calendar",
    "CalendarEvent",
    "Change",
    "ChatModel",
    "ChosenTime",
    "Contact",
    "DailySpend",
    "Event",
    "Holiday",
    "Identity",
    "Lesson",
    "MemberInvitation",
    "Membership",
    "Number",
    "OnCall",
    "OpeningHours",
    "PriceTable",
    "Reservation",
    "Retention",
    "Scoped",
    "SendingHold",
    "Service",
    "Street",
    "Summary",
    "Technician",
    "Tenant",
    "TenantOwned",
    "Transfer",
    "TwilioAccount",
    "User",
    "experiments",
    "webhooks",
]
