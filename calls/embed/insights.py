"""The Insights chat: questions about one answer, met from its trace and the privacy documents."""

from pydantic import BaseModel

from calls.embed.explaining import Topic, explain
from calls.embed.models import Engagement, Exchange, Visit
from calls.embed.traces import Citation, Trace
from knowledge.answering.answers import answer
from knowledge.answering.records import Reply
from ori.nearest import nearest
from tenants import experiments
from tenants.models.experiments import Kind, Metric

NEITHER = (
    "Neither the record of this answer nor the business's privacy documents answer that. "
    "You can ask the team in the main chat."
)
# A passage is set beside the trace's own answer only when it very likely adds to it.
SURE_OF_A_PASSAGE = 0.6

EXAMPLES: dict[Topic | None, list[str]] = {
    Topic.METHOD: [
        "How was this answer made?",
        "Why did you say that?",
        "How did you come up with this reply?",
        "What steps did you take?",
        "Why couldn't you answer my question?",
        "What did you search for?",
        "Which rule chose this?",
    ],
    Topic.SOURCES: [
        "Where did this come from?",
        "What is your source?",
        "Which documents did you read?",
        "What is this answer based on?",
        "How do you know that?",
    ],
    Topic.DATA: [
        "Which of my data was used?",
        "What do you know about me?",
        "Did you use my personal information for this answer?",
        "Did you use my name, address or phone number?",
        "Did you use my location or browsing history?",
        "Did you look at my earlier messages?",
        "What details have you collected from me?",
    ],
    Topic.MODEL: [
        "Did an AI write this?",
        "Was a language model involved?",
        "Was this written by a person or a bot?",
        "Is this from ChatGPT?",
        "Was this generated automatically?",
    ],
    Topic.CERTAINTY: [
        "How sure are you?",
        "Can I trust this answer?",
        "Could this be wrong or made up?",
        "How confident are you that it is accurate?",
    ],
    Topic.SHARING: [
        "Who can see this?",
        "Who can read my messages?",
        "Was my message sent to anyone else?",
        "Is this conversation saved?",
        "Is this chat private?",
    ],
    # What no trace can answer, however like the above it sounds.
    None: [
        "How long do you keep my data?",
        "How long is this conversation stored?",
        "How do I get my information deleted?",
        "Can I get a copy of my data?",
        "Do you sell my personal information?",
        "Is my data used for advertising or marketing?",
        "Are my messages used to train an AI?",
        "Do you use cookies or track me?",
        "Which country is my data stored in?",
        "Is my data encrypted and secure?",
        "Who do I contact about privacy?",
        "What are my legal rights?",
        "How much does it cost?",
        "Where are you located?",
        "Who owns the business?",
        "Can you book me a visit?",
        "How are you today?",
    ],
}


class Insight(BaseModel):
    from_trace: str = ""
    from_documents: list[str] = []
    citations: list[Citation] = []
    note: str = ""


def ask(exchange: Exchange, question: str) -> Engagement:
    topic = nearest(question, EXAMPLES, floor=0.5, margin=0)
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
