"""What a finished call means for experiments, and for the widget that it came from."""

from calls.models import Call, Charge, Visit
from calls.widget.insights import count_outcome
from calls.widget.transcripts import transcribe
from ori.dialogue.outcomes import Disposition
from tenants import experiments
from tenants.events import outbox
from tenants.models import Event
from tenants.models.experiments import Kind, Metric


def subscribe() -> None:
    outbox.subscribe("call.finished", _call_finished)


def _call_finished(event: Event) -> None:
    call = Call.objects.filter(pk=event.payload["call"]).first()
    if call is None or call.is_freight:
        return
    visit = Visit.objects.filter(calls__call=call).first()
    if visit:
        transcribe(visit, call)
        if call.cost is not None:
            Charge.objects.filter(call=call).update(amount=call.cost)
        if call.disposition == Disposition.BOOKED:
            count_outcome(visit, Metric.BOOKED)
    # Nobody who is only trying Ori out counts: not the studio, the preview or a simulation.
    from_website = visit and not visit.is_preview and call.channel == Call.Channel.BROWSER
    if from_website or call.channel == Call.Channel.PHONE:
        _count_greeting(call)


def _count_greeting(call: Call) -> None:
    experiment = experiments.running(call.tenant, Kind.GREETING, at=call.started_at)
    opening = call.turns.filter(event__type="Answered").first()
    if experiment is None or opening is None:
        return
    subject = call.caller_number or str(call.pk)
    heard = opening.event["data"]["business"]["greeting"]
    if heard != experiments.assigned(experiment, subject).value:
        return
    experiments.expose(experiment, subject)
    if call.turns.exclude(heard="").exists():
        experiments.record(call.tenant_id, Kind.GREETING, subject, Metric.STAYED)
    if call.disposition == Disposition.BOOKED:
        experiments.record(call.tenant_id, Kind.GREETING, subject, Metric.BOOKED)
