"""Who is calling whom, read from the tenant's records as the call is answered."""

from dataclasses import replace
from datetime import datetime

from calls.host.chat import chat_on
from calls.host.vocabulary import known_streets
from calls.models import Call
from calls.reception.events import Answered, Connected
from calls.reception.state import Caller, Line, Visit
from outreach.notices import can_text
from tenants.contacts import find_contact
from tenants.experiments import wording
from tenants.models import Appointment, Tenant
from tenants.profile import business_of
from tenants.scheduling import upcoming


def answered(call: Call, connected: Connected, now: datetime) -> Answered:
    spoken = connected.spoken or call.channel in (Call.Channel.PHONE, Call.Channel.BROWSER)
    line = Line(
        can_transfer=connected.can_transfer,
        has_keypad=connected.spoken or call.channel == Call.Channel.PHONE,
        is_recorded=call.tenant.record_calls and call.channel != Call.Channel.TYPED,
        has_model=chat_on(call) is not None,
        is_spoken=spoken,
    )
    business = business_of(call.tenant, now)
    if call.channel != Call.Channel.SIMULATED:
        greeting = wording(call.tenant, "greeting", call.caller_number or str(call.pk))
        business = business if greeting is None else replace(business, greeting=greeting)
    if spoken:
        business = replace(business, streets=tuple(known_streets(call.tenant)))
    return Answered(business, _caller(call, now), line)


def as_visit(appointment: Appointment, tenant: Tenant) -> Visit:
    return Visit(
        id=appointment.pk,
        starts_at=appointment.starts_at.astimezone(tenant.zone),
        name=appointment.name,
        phone=appointment.phone,
        address=appointment.address,
        job=appointment.job,
    )


def _caller(call: Call, now: datetime) -> Caller:
    tenant, number = call.tenant, call.caller_number
    if not number:
        return Caller()
    contact = find_contact(tenant, number)
    return Caller(
        number=number,
        can_be_texted=can_text(tenant, number),
        name=contact.name if contact else "",
        visits=tuple(as_visit(each, tenant) for each in upcoming(tenant, number, now)),
    )
