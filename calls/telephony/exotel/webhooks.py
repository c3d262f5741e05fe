"""Exotel's report that a call is over. It may come twice, late or not at all."""

import json
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseForbidden
from django.urls import path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from calls.models import Call
from calls.telephony.exotel.admission import account_with
from calls.telephony.outbound import note_finished
from tenants.scope import tenant_scope

OVER = ("completed", "busy", "failed", "no-answer")


@csrf_exempt
@require_POST
def status(request: HttpRequest, secret: str, call_id: UUID) -> HttpResponse:
    account = account_with(secret)
    if account is None:
        return HttpResponseForbidden("No Exotel account has this address.")
    try:
        as_json = request.content_type == "application/json"
        reported = (json.loads(request.body) if as_json else request.POST)["Status"]
    except (ValueError, LookupError, TypeError):
        return HttpResponseBadRequest("Status is missing.")
    with tenant_scope(account.tenant_id), transaction.atomic():
        placed = Call.objects.select_for_update(no_key=True).filter(pk=call_id, outbound=True)
        if reported in OVER and (call := placed.first()):
            note_finished(call, reported)
    return HttpResponse()


app_name = "exotel"

urlpatterns = [path("status/<slug:secret>/<uuid:call_id>", status, name="status")]
