"""Which chat model a call has, and asking it for a warmer way to say a written line."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from functools import partial

from calls.conversation.costs import reserve_for
from calls.conversation.lying_model import FREIGHT_LIES, LyingModel
from calls.models import Call
from ori.config.context import holding
from ori.dialogue.effects import Reword
from ori.dialogue.events import Reworded
from ori.dialogue.flows.rewording import LONGEST
from ori.dialogue.readers.claims import courtesies_in, unbacked_claims
from ori.dialogue.state import State
from ori.dialogue.wording import echoed
from ori.language.gate import check
from ori.ml.chat import Chat, Message
from tenants.business.chat import chat_for

ChatSource = Callable[[Call], Chat | None]

_on_trial: ContextVar[ChatSource | None] = ContextVar("on_trial", default=None)


def answered_by(source: ChatSource | None) -> AbstractContextManager[None]:
    """Calls made in here use this model, or with None the business's own."""
    return holding(_on_trial, source)


def chat_on(call: Call) -> Chat | None:
    if source := _on_trial.get():
        return source(call)
    if not call.lying_model:
        return chat_for(call.tenant, partial(reserve_for, call))
    turn = call.state.get("turns", 0)
    return LyingModel(turn, FREIGHT_LIES, "For example: ") if call.is_freight else LyingModel(turn)


DEADLINE_S = 1.5

BRIEF = """You are a warm, brisk receptionist on the phone. Say the given line in your own words.
Keep its meaning, keep it as short, and end with its question. Add no facts, figures or promises.
Write {name} for the caller's name and {business} for the business. Reply with the line alone."""
EXAMPLES: list[Message] = [
    {"role": "user", "content": "Line: Thanks, {name}. What's the address?"},
    {"role": "assistant", "content": "Thank you, {name}. And what address are we coming to?"},
]


def reword(request: Reword, call: Call, state: State) -> Reworded:
    return reword_with(chat_on(call), request, state)


def reword_with(chat: Chat | None, request: Reword, state: State) -> Reworded:
    """The model sees the line and the trouble, but no name, address or number."""
    first_name = state.details.name.partition(" ")[0]
    prompt = f"Line: {request.written.replace(f', {first_name}.', ', {name}.')}"
    job = state.details.job
    if job and job.service:
        trouble = echoed(job.description) if check(job.description).ok else job.service
        prompt = f"The caller's trouble: {trouble}\n{prompt}"
    messages: list[Message] = [
        {"role": "system", "content": BRIEF},
        *EXAMPLES,
        {"role": "user", "content": prompt},
    ]
    draft = chat and chat.text(messages, deadline_s=DEADLINE_S, max_tokens=60)
    draft = (draft or "").replace("\0", "")
    if len(draft) > LONGEST:  # It will be refused, so the caller need not wait while it is read.
        return Reworded(draft)
    return Reworded(draft, bool(unbacked_claims(draft, [request.written])), courtesies_in(draft))
