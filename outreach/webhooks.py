from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.shortcuts import get_object_or_404
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from outreach.delivery import record
from outreach.models import Message
from tenants.scope import across_tenants, tenant_scope
from tenants.twilio_account import twilio_for

STATUSES = {
    **dict.fromkeys(["accepted", "scheduled", "queued", "sending", "sent"], Message.Status.SENT),
    **dict.fromkeys(["delivered", "read"], Message.Status.DELIVERED),
    **dict.fromkeys(["undelivered", "failed", "canceled"], Message.Status.FAILED),
}


@csrf_exempt
@require_POST
def message_status(request: HttpRequest, reference: UUID) -> HttpResponse:
    with across_tenants():
        message = get_object_or_404(Message.objects.select_related("tenant"), reference=reference)
    with tenant_scope(message.tenant):
        twilio = twilio_for(message.tenant)
        url = settings.ORI_PUBLIC_URL + request.get_full_path()
        signature = request.headers.get("X-Twilio-Signature", "")
        if twilio is None or not twilio.is_signed(url, request.POST, signature):
            return HttpResponseForbidden()
        if status := STATUSES.get(request.POST.get("MessageStatus", "")):
            code = request.POST.get("ErrorCode", "")
            record(
                message,
                status,
                reason="It could not be delivered." if status == Message.Status.FAILED else "",
                error_code=int(code) if code.isdecimal() else None,
                carrier_sid=request.POST.get("MessageSid", ""),
            )
    return HttpResponse(status=204)
