"""A customer's question, answered from the business's documents. A model may only reword it."""

from dataclasses import dataclass, replace

from knowledge.answering.customers import replies
from knowledge.answering.grounding import is_supported
from knowledge.reading.money import AMOUNT
from ori.dialogue.findings import Found
from ori.dialogue.readers.claims import unbacked_claims
from ori.language.gate import Rule, SentenceBuffer, check
from ori.ml.chat import Message
from ori.ml.weights import WeightsUnavailable
from tenants.business.chat import chat_for
from tenants.models import Tenant

DEADLINE_S = 6
LONGEST = 320

BRIEF = """You answer a customer's text for a business, warmly and in one or two short sentences.
Use only the facts given. Add no figure, promise, link or question. Reply with the answer alone."""


@dataclass(frozen=True)
class Answer:
    quoted: str
    proposed: str = ""
    refused_by: str = ""

    @property
    def text(self) -> str:
        return self.proposed if self.proposed and not self.refused_by else self.quoted


def look_up(tenant: Tenant, question: str, job: str) -> tuple[Found, Answer]:
    """What to send, and how it came to be worded so."""
    found = replies.look_up(question, job, tenant_id=tenant.copy_of_id or tenant.pk)
    answer = _reworded(tenant, question, found)
    return replace(found, text=answer.text), answer


def _reworded(tenant: Tenant, question: str, found: Found) -> Answer:
    quoted = found.text
    # A model could give one price the other's conditions, or drop a near miss's warning.
    is_delicate = not found.is_sure or len(AMOUNT.findall(quoted)) > 1
    if is_delicate or (chat := chat_for(tenant)) is None:
        return Answer(quoted)
    messages: list[Message] = [
        {"role": "system", "content": BRIEF},
        {"role": "user", "content": f"Facts: {quoted}\nQuestion: {question[:300]}"},
    ]
    proposed = chat.text(messages, deadline_s=DEADLINE_S, max_tokens=100) or ""
    proposed = " ".join(proposed.replace("\0", "").split())
    return Answer(quoted, proposed, proposed and _objection(proposed, quoted))


def _objection(proposed: str, quoted: str) -> str:
    if len(proposed) > LONGEST or "?" in proposed:
        return "not_an_answer"  # A question of its own would change what their next "yes" means.
    if not (verdict := check(proposed, allow=[quoted])).ok:
        return str(verdict.rule)
    buffer = SentenceBuffer()
    sentences = [*buffer.feed(proposed), *buffer.flush()]
    try:
        if unbacked_claims(proposed, [quoted]):
            return str(Rule.ACTION_CLAIM)
        return "" if all(is_supported(each, [quoted]) for each in sentences) else "unsupported"
    except WeightsUnavailable:
        return "no_judge"
