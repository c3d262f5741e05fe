"""Who is calling whom, read from the tenant's records as the call is answered."""

from dataclasses import replace
from datetime import datetime

from calls.conversation.chat_model import chat_on
from calls.conversation.hints import address_list, known_streets
from calls.models import Call
from ori.dialogue.events import Answered, Connected
from ori.dialogue.state import Caller, Line
from outreach.notices.roles import can_text
from tenants.business.profile import business_of
from tenants.customers.contacts import find_contact
from tenants.experiments import wording
from tenants.scheduling.conversations import caller_of, expected_visits


def answered(call: Call, connected: Connected, now: datetime) -> Answered:
    spoken = connected.spoken or call.channel in (Call.Channel.PHONE, Call.Channel.BROWSER)
    line = Line(
        can_transfer=connected.can_transfer,
        has_keypad=connected.spoken or call.channel == Call.Channel.PHONE,
        is_recorded=call.tenant.record_calls and call.channel != Call.Channel.TYPED,
        has_model=chat_on(call) is not None,
        is_spoken=spoken,
        is_written=connected.written,
    )
    business = business_of(call.tenant, now)
    if call.channel != Call.Channel.SIMULATED:
        greeting = wording(call.tenant, "greeting", call.caller_number or str(call.pk))
        business = business if greeting is None else replace(business, greeting=greeting)
    if spoken:
        streets, is_listed = tuple(known_streets(call.tenant)), bool(address_list(call.tenant))
        business = replace(business, streets=streets, has_address_list=is_listed)
    return Answered(business, _caller(call, now), line)


def _caller(call: Call, now: datetime) -> Caller:
    tenant, number = call.tenant, call.caller_number
    if not number:
        return Caller()
    contact, visits = find_contact(tenant, number), expected_visits(tenant, number, now)
    return caller_of(tenant, number, contact, visits, can_be_texted=can_text(tenant, number))
