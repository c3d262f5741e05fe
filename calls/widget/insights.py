"""The Insights chat: questions about one answer, met from its trace and the privacy documents."""

from pydantic import BaseModel

from calls.models import Engagement, Exchange, Visit
from calls.widget.explaining import explain
from calls.widget.topics import topic_of
from calls.widget.traces import Citation, Trace
from knowledge.answering.ask import answer
from knowledge.answering.records import Reply
from tenants import experiments
from tenants.models.experiments import Kind, Metric

NEITHER = (
    "Neither the record of this answer nor the business's privacy documents answer that. "
    "You can ask the team in the main chat."
)
# A passage is set beside the trace's own answer only when it very likely adds to it.
SURE_OF_A_PASSAGE = 0.6


class Insight(BaseModel):
    from_trace: str = ""
    from_documents: list[str] = []
    citations: list[Citation] = []
    note: str = ""


def ask(exchange: Exchange, question: str) -> Engagement:
    topic = topic_of(question)
    insight = Insight(from_trace=explain(Trace(**exchange.trace), topic) if topic else "")
    if privacy := exchange.visit.widget.privacy:
        found = Reply.of(answer([privacy], question))
        if not insight.from_trace or found.confidence >= SURE_OF_A_PASSAGE:
            insight.from_documents = [line.text for line in found.statements]
            insight.citations = [Citation.of(source) for source in found.citations]
    if not (insight.from_trace or insight.from_documents):
        insight.note = NEITHER
    count_outcome(exchange.visit, Metric.ASKED)
    return exchange.engagements.create(
        tenant_id=exchange.tenant_id,
        action=Engagement.Action.ASKED,
        question=question,
        reply=insight.model_dump(),
    )


def note_look(exchange: Exchange, action: str, means: str) -> None:
    """The first reading of an answer's summary is logged, and the first opening of its chat."""
    exchange.engagements.get_or_create(
        tenant_id=exchange.tenant_id, action=action, defaults={"means": means}
    )
    count_outcome(exchange.visit, Metric(action))


def look_for(visit: Visit) -> str:
    """How the control looks to this visitor, who is about to be shown one."""
    experiment = experiments.running(visit.tenant, Kind.INSIGHTS)
    if experiment is None:
        return ""
    if not visit.is_preview:
        experiments.expose(experiment, str(visit.visitor))
    return experiments.assigned(experiment, str(visit.visitor)).value


def count_outcome(visit: Visit, metric: Metric) -> None:
    if not visit.is_preview:
        experiments.record(visit.tenant_id, Kind.INSIGHTS, str(visit.visitor), metric)
