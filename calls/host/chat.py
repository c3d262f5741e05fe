"""Which chat model a call has: the business's own, one on trial, or the liar."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from functools import partial

from calls.costs.chat import reserve_for
from calls.host.lying_model import FREIGHT_LIES, LyingModel
from calls.models import Call
from ori.chat import Chat
from ori.context import holding
from tenants.chat import chat_for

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
