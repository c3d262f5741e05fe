"""A customer's question, answered from the business's documents. A model may only reword it."""

from dataclasses import dataclass

from knowledge.answering.grounding import is_supported
from knowledge.answering.spoken import spoken_answer
from ori.chat import Message
from ori.language.gate import SentenceBuffer, check
from ori.weights import WeightsUnavailable
from tenants.chat import chat_for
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


def look_up(tenant: Tenant, question: str) -> Answer:
    quoted = spoken_answer(question, tenant_id=tenant.copy_of_id or tenant.pk)
    if not quoted or (chat := chat_for(tenant)) is None:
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
        return "" if all(is_supported(each, [quoted]) for each in sentences) else "unsupported"
    except WeightsUnavailable:
        return "no_judge"
