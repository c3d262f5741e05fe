"""A visitor's calls to the receptionist. They never have a caller ID, so they are never texted."""

from django.conf import settings

from calls.conversation.costs import most_for_a_call
from calls.models import Call, Visit, VisitCall
from calls.studio import own_calls
from calls.voice import slots
from calls.widget import caps
from calls.widget.budget import set_aside
from calls.widget.passes import Guest
from tenants.business.spend import OverBudget
from tenants.models.locks import one_at_a_time

LINES_BUSY = "Every line from this website is busy. Try again in a moment, or type instead."


def open_call(guest: Guest, channel: Call.Channel) -> Call:
    """Raises Capped. The price of the longest phone call is set aside until its own is known."""
    widget, tenant = guest.widget, guest.widget.tenant
    caps.count_call(guest)
    visit = guest.visit()
    with one_at_a_time(tenant):
        if channel == Call.Channel.BROWSER and _lines_in_use() >= _lines_for_websites():
            raise caps.Capped(LINES_BUSY)
        call = Call.objects.create(tenant=tenant, channel=channel, is_test=visit.is_preview)
        most = most_for_a_call(tenant)
        try:
            call.reservation = set_aside(widget, most, "website call", call).reservation
        except OverBudget:
            raise caps.Capped(caps.FULL_FOR_TODAY) from None
        call.save(update_fields=["reservation"])
        VisitCall.objects.create(tenant=tenant, visit=visit, call=call)
    return call


def last_typed_call(visit: Visit) -> Call | None:
    return Call.objects.filter(from_widget__visit=visit, channel=Call.Channel.TYPED).first()


def live_typed_call(visit: Visit) -> Call | None:
    call = last_typed_call(visit)
    return call if call and not call.ended_at else None


def end_typed_call(visit: Visit) -> None:
    if call := live_typed_call(visit):
        own_calls.hang_up(call)


def _lines_in_use() -> int:
    live = Call.objects.filter(channel=Call.Channel.BROWSER, ended_at=None)
    return live.filter(from_widget__isnull=False).count()


def _lines_for_websites() -> int:
    """Half of a voice worker, so that visitors cannot keep the phone from being answered."""
    measured = (capacity for _, capacity in slots.occupancy().values())
    return max(1, (settings.ORI_VOICE_CAPACITY or max(measured, default=0)) // 2)
