"""Runs the disclosure assertions over each real call as it finishes."""

from calls.evaluation.disclosure import disclosures_in
from calls.evaluation.models import TranscriptCheck
from calls.models import Call
from tenants import events
from tenants.models import Event


def subscribe() -> None:
    events.subscribe("call.finished", _check)


def _check(event: Event) -> None:
    real = Call.objects.exclude(channel=Call.Channel.SIMULATED).exclude(state={})
    if call := real.filter(pk=event.payload["call"], is_test=False).first():
        TranscriptCheck.objects.get_or_create(
            tenant=call.tenant, call=call, defaults={"findings": disclosures_in(call)}
        )
