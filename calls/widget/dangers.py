"""A danger in a message that the receptionist will not be answering."""

import logging
from contextlib import suppress

from django.core.cache import cache
from django.db.models import Q
from django.utils import timezone
from redis import RedisError

from calls.conversation.dangers import alert
from calls.models import Call, Visit, VisitCall
from calls.studio import own_calls
from calls.studio.messages import LONGEST_LINE
from calls.widget import reception
from calls.widget.caps import HOUR
from calls.widget.passes import Guest
from ori.dialogue import lines
from ori.dialogue.outcomes import Disposition
from ori.net.throttle import network_of
from tenants.business.lessons import Alarm, alarm_in
from tenants.models.locks import one_at_a_time

log = logging.getLogger(__name__)

# For one widget. These alerts pass every other limit, and each rings whoever is on call.
ALERTS_AN_HOUR = 5


def advice_on(guest: Guest, text: str) -> str:
    """If the words hold a danger, alert dispatch, and return what the visitor is to be told."""
    visit = Visit.objects.filter(pk=guest.permit.visit).first()
    call = reception.live_typed_call(visit) if visit else None
    alarm = alarm_in(guest.widget.tenant, text, call.state if call else None)
    if alarm is None:
        return ""
    alarm = alarm._replace(said=_abridged(alarm.said))
    try:
        if call:
            alert(call, _abridged(text), alarm, timezone.now())
        else:
            call = _call_with_alert(guest, alarm)
    except Exception:
        log.exception("Could not report a danger from widget %s", guest.widget.pk)
        call = None
    if call is None:
        return lines.advice(alarm.hazard)
    with suppress(Exception):  # The sweep ends a call that cannot be ended now.
        own_calls.hang_up(call)
    return f"{lines.advice(alarm.hazard)} {lines.ALERTED}"


def _call_with_alert(guest: Guest, alarm: Alarm) -> Call | None:
    """The one that told dispatch of this visitor's danger in the last hour, or else a new one."""
    tenant, now = guest.widget.tenant, timezone.now()
    recent = Call.objects.filter(
        from_widget__visit__widget=guest.widget,
        started_at__gt=now - HOUR,
        disposition=Disposition.EMERGENCY,
    )
    # A call that is opened here is the only kind for which no money is set aside.
    past_limits = Q(reservation=None)
    theirs = recent.filter(from_widget__visit__visitor=guest.permit.visitor)
    with one_at_a_time(tenant):
        if earlier := theirs.filter(past_limits | Q(turns__rule="danger")).first():
            return earlier
        if recent.filter(past_limits).count() >= ALERTS_AN_HOUR or not _is_first_from(guest):
            return None
        visit = guest.visit()
        call = Call.objects.create(
            tenant=tenant, channel=Call.Channel.TYPED, is_test=visit.is_preview
        )
        VisitCall.objects.create(tenant=tenant, visit=visit, call=call)
        alert(call, alarm.said, alarm, now)
    return call


def _is_first_from(guest: Guest) -> bool:
    key = f"embed:alerted:{guest.widget.pk}:{network_of(guest.address)}"
    try:
        return cache.add(key, True, HOUR.total_seconds())
    except RedisError:
        return True


def _abridged(text: str) -> str:
    half = LONGEST_LINE // 2
    return text if len(text) <= LONGEST_LINE else f"{text[:half]} ... {text[-half:]}"
