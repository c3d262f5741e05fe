"""The webhooks about calls and rates. A test or a simulated call sends none."""

from typing import Any

from calls.api.schemas import CallOut, CallWithTranscript, LoadOut, QuoteOut, calls, loads
from calls.models import Call, Negotiation
from calls.models.calls import DISPOSITIONS
from calls.negotiation.outcomes import FOR_A_PERSON
from ori.dialogue.outcomes import Disposition
from tenants.events.announcements import Announcement
from tenants.models.webhooks import Topic

HANDED_OVER = {Disposition.TRANSFERRED, Disposition.EMERGENCY, *FOR_A_PERSON}


def _real_call(payload: dict[str, Any]) -> Call | None:
    return calls().exclude(channel=Call.Channel.SIMULATED).filter(pk=payload["call"]).first()


def _finished(payload: dict[str, Any]) -> dict[str, Any] | None:
    call = _real_call(payload)
    return {"call": CallWithTranscript.of(call).model_dump(mode="json")} if call else None


def _handover(payload: dict[str, Any]) -> dict[str, Any] | None:
    call = _real_call(payload)
    if call is None or call.disposition not in HANDED_OVER:
        return None
    return {
        "reason": DISPOSITIONS[call.disposition],
        "thread": None,
        "call": CallOut.model_validate(call).model_dump(mode="json"),
    }


def _rate(payload: dict[str, Any]) -> dict[str, Any] | None:
    quote = Negotiation.objects.filter(pk=payload["negotiation"], confirmed=True).first()
    if quote is None or _real_call(payload) is None:
        return None
    return {
        "quote": QuoteOut.model_validate(quote).model_dump(mode="json"),
        "load": LoadOut.model_validate(loads().get(pk=quote.load_id)).model_dump(mode="json"),
    }


ANNOUNCEMENTS = [
    Announcement("call.finished", Topic.CALL_FINISHED, _finished),
    Announcement("call.finished", Topic.HANDOVER, _handover),
    Announcement("rate.agreed", Topic.RATE_AGREED, _rate),
]
