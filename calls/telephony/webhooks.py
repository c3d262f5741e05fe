"""Twilio's voice webhooks. Any of them may come twice, late or not at all."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden, QueryDict
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from calls.conversation import emergencies
from calls.models import Call
from calls.signals import call_changed
from calls.telephony import switchboard, twiml
from calls.telephony.outbound import end_after_last_words, note_finished
from calls.telephony.voicemail import fetch_voicemail, report_voicemail
from calls.voice.watchdog import end_call, keep_open
from ori.language.phones import caller_id
from tenants.business.twilio_account import is_from_twilio
from tenants.models import Tenant
from tenants.scope import across_tenants, tenant_scope

OVER = {"completed", "busy", "failed", "no-answer", "canceled"}


def webhook(view: Callable[..., str]) -> Callable[..., HttpResponse]:
    """Find the business, by the call in the URL or else the dialled number, and check Twilio."""

    @csrf_exempt
    @require_POST
    @wraps(view)
    def checked(request: HttpRequest, **path: Any) -> HttpResponse:
        with across_tenants():
            if "call_id" in path:
                tenant = Tenant.objects.filter(call_set=path["call_id"]).first()
            else:
                tenant = Tenant.objects.filter(number_set__e164=request.POST.get("To", "")).first()
        if tenant is None:
            return HttpResponseForbidden("No business has this number or call.")
        with tenant_scope(tenant):
            if not is_from_twilio(request, tenant):
                return HttpResponseForbidden("This is not signed by the business's Twilio account.")
            if not request.POST.get("CallSid"):
                return HttpResponse("CallSid is missing.", status=400)
            with transaction.atomic():
                answer = view(tenant, request.POST, **path)
        return HttpResponse(answer, content_type="text/xml")

    return checked


@webhook
def incoming(tenant: Tenant, form: QueryDict) -> str:
    if _is_oris_own(tenant, form):
        return twiml.busy()
    return _once(_call_for(tenant, form), 0, form, switchboard.answer)


@webhook
def status(tenant: Tenant, form: QueryDict) -> str:
    """Only the last status matters. If it comes first, its row stops a late webhook answering."""
    if form.get("CallStatus") not in OVER or _is_oris_own(tenant, form):
        return twiml.carry_on()
    call = _call_for(tenant, form)
    if not call.instructions:
        keep_open(call, trouble=Call.Trouble.LINE_LOST)
    _hung_up(call)
    return twiml.carry_on()


@webhook
def answered(tenant: Tenant, form: QueryDict, call_id: UUID) -> str:
    """Someone or something has picked up a call that Ori placed."""
    call, answered_by = _locked(call_id), form.get("AnsweredBy", "")
    if not call.instructions:
        call.carrier_sid = form.get("CallSid", "")
        call.machine_answered = answered_by.startswith("machine")
        call.save(update_fields=["carrier_sid", "machine_answered"])
    if answered_by == "fax":
        end_call(call)
    return _once(call, 0, form, switchboard.connect)


@webhook
def finished(tenant: Tenant, form: QueryDict, call_id: UUID) -> str:
    if (reported := form.get("CallStatus", "")) in OVER:
        note_finished(_locked(call_id), reported)
    return twiml.carry_on()


@webhook
def after_stream(tenant: Tenant, form: QueryDict, call_id: UUID, step: int) -> str:
    return _once(_locked(call_id), step, form, switchboard.after_stream)


@webhook
def after_ringing(tenant: Tenant, form: QueryDict, call_id: UUID, step: int) -> str:
    return _once(_locked(call_id), step, form, switchboard.after_ringing)


@webhook
def brief(tenant: Tenant, form: QueryDict, call_id: UUID) -> str:
    return twiml.brief(Call.objects.get(pk=call_id))


@webhook
def accept(tenant: Tenant, form: QueryDict, call_id: UUID) -> str:
    return switchboard.accept(_locked(call_id)) if form.get("Digits") else twiml.hang_up()


@webhook
def acknowledge(tenant: Tenant, form: QueryDict, call_id: UUID) -> str:
    if not form.get("Digits"):
        return twiml.hang_up()
    emergencies.acknowledge(Call.objects.get(pk=call_id).emergency, by=form.get("To", ""))
    return twiml.hang_up("Thank you. Nobody else will be rung about this.")


@webhook
def voicemail(tenant: Tenant, form: QueryDict, call_id: UUID) -> str:
    call, sid = _locked(call_id), form.get("RecordingSid", "")
    if re.fullmatch(r"RE\w{32}", sid) and not call.voicemail_sid:
        report_voicemail(call, sid)
        transaction.on_commit(lambda: fetch_voicemail.delay(tenant.pk, str(call_id)), robust=True)
    end_call(call)
    return twiml.hang_up("Thank you. Your message has been passed on. Goodbye.")


def _once(call: Call, step: int, form: QueryDict, decide: Callable[[Call], str]) -> str:
    """A repeated webhook gets the first answer again, and reserves or rings nothing more."""
    if form.get("CallStatus") in OVER:
        _hung_up(call)
        return twiml.hang_up()
    if call.ended_at:
        return twiml.hang_up()
    if str(step) not in call.instructions:
        call.instructions[str(step)] = switchboard.safely(decide, call)
        call.save(update_fields=["instructions"])
        transaction.on_commit(lambda: call_changed.send(Call, call=call, turn=None), robust=True)
    return str(call.instructions[str(step)])


def _hung_up(call: Call) -> None:
    if call.state and call.stage == Call.Stage.ORI and not call.ended_at:
        end_after_last_words(call)
    else:
        end_call(call)


def _is_oris_own(tenant: Tenant, form: QueryDict) -> bool:
    """Ori rang someone whose phone, unknown to it, forwards straight back."""
    return tenant.number_set.filter(e164=form.get("From", "")).exists()


def _call_for(tenant: Tenant, form: QueryDict) -> Call:
    call, _ = Call.objects.get_or_create(
        tenant=tenant,
        carrier_sid=form["CallSid"],
        defaults={
            "channel": Call.Channel.PHONE,
            "caller_number": caller_id(form.get("From", ""), tenant.region) or "",
            "dialled_number": form.get("To", ""),
            "forwarded_from": caller_id(form.get("ForwardedFrom", ""), tenant.region) or "",
        },
    )
    return _locked(call.pk)


def _locked(call_id: UUID) -> Call:
    return Call.objects.select_for_update(no_key=True).get(pk=call_id)
