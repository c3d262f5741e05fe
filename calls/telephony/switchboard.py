"""Where a phone call goes next: to Ori, to a person or to voicemail, and never to silence.

Each function runs with the call's row locked, and returns TwiML.
"""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from calls.conversation.costs import most_for_a_call
from calls.conversation.emergencies import acknowledge
from calls.conversation.turns import advance
from calls.loads.rounds import objection, resume_if_ringing_back
from calls.models import Call, Emergency
from calls.telephony import twiml
from calls.voice.dispatch import NoFreeWorker, assign_worker
from calls.voice.watchdog import end_call, keep_open
from ori.dialogue.events import TransferAccepted
from ori.dialogue.outcomes import Disposition
from ori.language.spoken import say_phone
from tenants.business.profile import business_of
from tenants.business.spend import OverBudget, reserve
from tenants.models import Tenant

logger = logging.getLogger(__name__)

Stage, Trouble = Call.Stage, Call.Trouble


def safely(decide: Callable[[Call], str], call: Call) -> str:
    """Twilio answers a server error by hanging up on the caller."""
    try:
        with transaction.atomic():
            return decide(call)
    except Exception:
        logger.exception("Could not direct call %s", call.pk)
        call.refresh_from_db()
        fall_back = _to_voicemail if call.trouble else _without_ori
        return fall_back(call, Trouble.LINE_LOST)


def answer(call: Call) -> str:
    if call.caller_number in call.tenant.blocklist:
        keep_open(call, disposition=Disposition.DECLINED)
        end_call(call)
        return twiml.hang_up()
    if _has_called_too_often(call):
        return _to_voicemail(call, Trouble.REPEAT_CALLER)
    resume_if_ringing_back(call, call.started_at)
    try:
        call.reservation = reserve(call.tenant, most_for_a_call(call.tenant), purpose="phone call")
        call.save(update_fields=["reservation"])
        return twiml.stream(call, assign_worker(call).token())
    except OverBudget:
        return _without_ori(call, Trouble.OVER_BUDGET)
    except NoFreeWorker:
        return _without_ori(call, Trouble.NO_WORKER)


def connect(call: Call) -> str:
    """A transporter has picked up. The load may have closed while their phone rang."""
    if call.negotiation and objection(call.negotiation, timezone.now()):
        end_call(call)
        return twiml.hang_up()
    try:
        return twiml.stream(call, assign_worker(call).token())
    except NoFreeWorker:
        return _without_ori(call, Trouble.NO_WORKER)


def after_stream(call: Call) -> str:
    """A worker that meant to let go has ended the call or set it ringing. Any other has failed."""
    if call.stage == Stage.RINGING:
        return twiml.ring(call)
    return _without_ori(call, Trouble.LINE_LOST)


def accept(call: Call) -> str:
    """The person rung has pressed a key. Returning nothing connects them to the caller."""
    if call.stage == Stage.RINGING and keep_open(call, stage=Stage.PERSON):
        if emergency := Emergency.objects.filter(call=call).first():
            acknowledge(emergency, by=call.transfer_to)
        if not call.trouble:
            # The two are connected even if the dialogue cannot take note of it.
            transaction.on_commit(lambda: advance(call, TransferAccepted()), robust=True)
    elif call.stage != Stage.PERSON or call.ended_at:
        return twiml.hang_up("The caller is no longer waiting.")
    return twiml.carry_on()


def after_ringing(call: Call) -> str:
    """Only a key press counts, as Twilio reports an answering machine as a completed call."""
    if call.stage == Stage.PERSON:
        end_call(call)
        return twiml.hang_up()
    if call.trouble:
        return _to_voicemail(call, Trouble(call.trouble))
    keep_open(call, stage=Stage.ORI)
    try:
        return twiml.stream(call, assign_worker(call, resuming=True).token())
    except NoFreeWorker:
        return _to_voicemail(call, Trouble.NO_WORKER)


def _without_ori(call: Call, trouble: Call.Trouble) -> str:
    if call.outbound:
        # They did not ask for this call, so they are not kept waiting. The round tries again.
        keep_open(call, trouble=trouble)
        end_call(call)
        return twiml.hang_up()
    number = next(filter(call.may_ring, _on_call_for(call)), call.tenant.transfer_target)
    if not call.may_ring(number):
        return _to_voicemail(call, trouble)
    caller = say_phone(call.caller_number) if call.caller_number else "withheld"
    briefing = f"{trouble.label}. The caller's number is {caller}."
    keep_open(call, stage=Stage.RINGING, trouble=trouble, transfer_to=number, briefing=briefing)
    return twiml.ring(call)


def _on_call_for(call: Call) -> list[str]:
    """The rota, wherever Ori itself would have put this caller through to it."""
    tenant, now = call.tenant, timezone.now()
    takes_over = tenant.after_hours == Tenant.AfterHours.ON_CALL
    is_theirs = takes_over and not business_of(tenant, now).is_open(now)
    return tenant.on_rota(now) if is_theirs or Emergency.objects.filter(call=call).exists() else []


def _to_voicemail(call: Call, trouble: Call.Trouble) -> str:
    keep_open(call, stage=Stage.VOICEMAIL, trouble=trouble)
    return twiml.voicemail(call)


def _has_called_too_often(call: Call) -> bool:
    """Withheld numbers are many different people, so only the budget limits them."""
    this_hour = Call.objects.filter(
        tenant=call.tenant,
        channel=Call.Channel.PHONE,
        outbound=False,
        caller_number=call.caller_number,
        started_at__gt=call.started_at - timedelta(hours=1),
    )
    return bool(call.caller_number) and this_hour.count() > call.tenant.max_calls_per_caller_hour
