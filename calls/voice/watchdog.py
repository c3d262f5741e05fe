"""The one way a spoken call ends, and the sweeps for what nobody is left to finish."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from calls.conversation.turns import close_call, honour_yes
from calls.models import Call
from ori.dialogue.outcomes import CAME_TO_NOTHING, Disposition
from outreach.notices.roles import Role, notify
from tenants.scope import across_tenants, tenant_scope

logger = logging.getLogger(__name__)

# How long a call may go without word from whoever has it.
LEASES = {
    Call.Stage.ORI: timedelta(seconds=90),
    Call.Stage.RINGING: timedelta(minutes=3),
    Call.Stage.VOICEMAIL: timedelta(minutes=5),
    Call.Stage.PERSON: timedelta(hours=4),  # Twilio's limit on a connected call
}
# A worker that is alive has acted on a yes by then.
STRANDED_AFTER = timedelta(seconds=30)


def keep_open(call: Call, **changes: str) -> bool:
    """Renew the call's lease and make these changes. False if it has ended or moved on."""
    lease = LEASES[Call.Stage(changes.get("stage", call.stage))]
    unmoved = Call.objects.filter(pk=call.pk, stage=call.stage, ended_at=None)
    if not unmoved.update(expires_at=timezone.now() + lease, **changes):
        return False
    for name, value in changes.items():
        setattr(call, name, value)
    return True


@transaction.atomic
def end_call(call: Call, *, now: datetime | None = None) -> bool:
    """Safe to repeat and to race. True for whoever really ended it."""
    now = now or timezone.now()
    if not close_call(call, now=now):
        return False
    call.refresh_from_db()
    rang_in = call.channel == Call.Channel.PHONE and not call.outbound
    if call.stage == Call.Stage.PERSON:
        note_outcome(call, Disposition.TRANSFERRED)
    elif call.trouble and rang_in and not call.voicemail_sid:
        _report_missed(call, now)
    return True


def note_outcome(call: Call, disposition: Disposition) -> None:
    """Record what happened away from the dialogue, unless the dialogue achieved more."""
    undecided = Call.objects.filter(pk=call.pk, disposition__in=["", *CAME_TO_NOTHING])
    undecided.update(disposition=disposition)


def end_dead_calls(now: datetime | None = None) -> None:
    now = now or timezone.now()
    with across_tenants():
        still_open = Call.objects.filter(ended_at=None).select_related("tenant")
        dead = [call for call in still_open if _deadline(call) < now]
    for call in dead:
        try:
            with tenant_scope(call.tenant):
                if call.expires_at and call.stage == Call.Stage.ORI:
                    keep_open(call, trouble=Call.Trouble.LINE_LOST)
                end_call(call, now=now)
        except Exception:
            logger.exception("Could not end call %s in good order", call.pk)
            with tenant_scope(call.tenant):
                Call.objects.filter(pk=call.pk, ended_at=None).update(ended_at=now)


def honour_stranded_yeses(now: datetime | None = None) -> None:
    now = now or timezone.now()
    with across_tenants():
        waiting = Call.objects.filter(agreed_at__lt=now - STRANDED_AFTER).select_related("tenant")
        stranded = list(waiting)
    for call in stranded:
        try:
            with tenant_scope(call.tenant):
                honour_yes(call, now=now)
        except Exception:
            logger.exception("Could not record what came of the yes of call %s", call.pk)


def _deadline(call: Call) -> datetime:
    """A typed call has no worker, and so no lease."""
    return call.expires_at or call.started_at + timedelta(minutes=call.tenant.max_call_minutes)


def _report_missed(call: Call, now: datetime) -> None:
    # However often someone rings once over the limit, the owner hears of it once an hour.
    repeated = call.trouble == Call.Trouble.REPEAT_CALLER
    notify(
        call.tenant,
        Role.DISPATCH,
        key=f"missed:{call.caller_number}:{now:%Y%m%d%H}" if repeated else f"call:{call.pk}:missed",
        body=(
            f"Missed call from {call.caller_number or 'a withheld number'}. "
            f"{call.get_trouble_display()}."
        ),
    )
