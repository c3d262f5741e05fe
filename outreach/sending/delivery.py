"""What became of a text. News comes in any order, so a status only ever moves forward."""

from django.db import transaction
from django.utils import timezone

from outreach.compliance.consent import opt_out
from outreach.models import Message

Status = Message.Status

MAY_FOLLOW = {
    Status.UNSENT: [Status.SENDING],
    Status.BLOCKED: [Status.SENDING],
    Status.UNCERTAIN: [Status.SENDING],
    Status.SENT: [Status.SENDING, Status.UNCERTAIN],
    Status.FAILED: [Status.SENDING, Status.UNCERTAIN, Status.SENT],
    Status.DELIVERED: [Status.SENDING, Status.UNCERTAIN, Status.SENT, Status.FAILED],
}

OPTED_OUT = 21610
ERRORS = {
    20003: "Twilio refused the account's credentials.",
    21211: "That is not a valid number.",
    21408: "The Twilio account may not text that country.",
    OPTED_OUT: "This number has opted out of texts.",
    21614: "That is not a mobile number.",
    30003: "The phone could not be reached.",
    30004: "The phone blocks these texts.",
    30005: "The number is not in service.",
    30006: "That is a landline.",
    30007: "The carrier filtered the text.",
    21656: "Twilio could not put the text into the WhatsApp template. It needs {{1}} and no other.",
    30032: (
        "The toll-free number is not verified, so it can text nobody in the US or Canada. "
        "Submit its toll-free verification in Twilio's console."
    ),
    30034: "The sending number is not registered for US texting (10DLC).",
    63016: "WhatsApp allows only a template 24 hours after their last message.",
    63040: "WhatsApp rejected the template. Check the phone line for the cause.",
    63041: "WhatsApp has paused the template.",
    63042: "WhatsApp has disabled the template.",
}


@transaction.atomic
def record(
    message: Message,
    status: Message.Status,
    *,
    reason: str = "",
    error_code: int | None = None,
    carrier_sid: str = "",
) -> None:
    this = Message.objects.filter(pk=message.pk)
    if error_code == OPTED_OUT and message.kind == Message.Kind.FAREWELL:
        this.update(reviewed_at=timezone.now())  # Twilio has acknowledged the opt-out itself.
    elif error_code == OPTED_OUT:
        reason = "Twilio reports that they opted out."
        opt_out(message.tenant, message.to, reason=reason, now=timezone.now())
    if carrier_sid:
        this.update(carrier_sid=carrier_sid)
    this.filter(status__in=MAY_FOLLOW[status]).update(
        status=status, reason=ERRORS.get(error_code or 0, reason[:300]), error_code=error_code
    )
