"""Which call an Exotel stream is, and the worker that is to take it."""

from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone

from calls.conversation.costs import most_for_a_call
from calls.loads.rounds import objection, resume_if_ringing_back
from calls.models import Call, ExotelAccount
from calls.telephony.outbound import end_after_last_words
from calls.voice.dispatch import NoFreeWorker, assign_worker
from calls.voice.slots import Slot
from calls.voice.watchdog import end_call, keep_open
from ori.language.phones import caller_id
from tenants.business.spend import OverBudget, reserve
from tenants.scope import across_tenants, tenant_scope


def account_with(secret: str) -> ExotelAccount | None:
    with across_tenants():
        return ExotelAccount.objects.select_related("tenant").filter(secret=secret).first()


def admit(secret: str, call_id: UUID | None, *, sid: str, caller: str) -> tuple[Call, Slot] | None:
    """None for a stream that Ori will not take. Closing it sends a caller on through the flow."""
    account = account_with(secret)
    if account is None:
        return None
    with tenant_scope(account.tenant_id), transaction.atomic():
        call = _placed(call_id, sid) if call_id else _ringing_back(account, sid, caller)
        if call is None:
            return None
        try:
            return call, assign_worker(call)
        except NoFreeWorker:
            keep_open(call, trouble=Call.Trouble.NO_WORKER)
            end_call(call)
            return None


def release(call: Call) -> None:
    """Exotel does not ask what to do next, so a call that its worker dropped is ended here."""
    with tenant_scope(call.tenant_id):
        call.refresh_from_db(fields=["ended_at"])
        end_after_last_words(call)


def _placed(call_id: UUID, sid: str) -> Call | None:
    ringing = Call.objects.filter(pk=call_id, outbound=True, ended_at=None, instructions={})
    if not ringing.update(carrier_sid=sid, instructions={"0": "stream"}):
        return None
    call = Call.objects.get(pk=call_id)
    if call.negotiation and objection(call.negotiation, timezone.now()):
        end_call(call)
        return None
    return call


def _ringing_back(account: ExotelAccount, sid: str, caller: str) -> Call | None:
    tenant = account.tenant
    try:
        with transaction.atomic():
            call = Call.objects.create(
                tenant=tenant,
                channel=Call.Channel.PHONE,
                carrier_sid=sid,
                caller_number=caller_id(caller, "IN") or "",
                dialled_number=account.exophone,
                reservation=reserve(tenant, most_for_a_call(tenant), purpose="freight call"),
            )
            if resume_if_ringing_back(call, timezone.now()):
                return call
            transaction.set_rollback(True)
    except (IntegrityError, OverBudget):
        pass
    return None
