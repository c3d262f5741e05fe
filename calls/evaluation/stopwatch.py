"""A chat model with a call's deadlines lifted, so that a slow one can be judged on what it says."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from ori.chat import Chat, Message
from ori.chat.protocols import MAX_TOKENS, Schema


@dataclass
class Unhurried:
    chat: Chat
    deadline_s: float
    took_s: list[float] = field(default_factory=list)

    def text(
        self, messages: Sequence[Message], *, deadline_s: float, max_tokens: int = MAX_TOKENS
    ) -> str | None:
        with self._timed():
            return self.chat.text(messages, deadline_s=self.deadline_s, max_tokens=max_tokens)

    def structured(
        self,
        messages: Sequence[Message],
        schema: type[Schema],
        *,
        deadline_s: float,
        max_tokens: int = MAX_TOKENS,
    ) -> Schema | None:
        with self._timed():
            return self.chat.structured(
                messages, schema, deadline_s=self.deadline_s, max_tokens=max_tokens
            )

    def stream(
        self, messages: Sequence[Message], *, deadline_s: float, max_tokens: int = MAX_TOKENS
    ) -> Iterator[str]:
        with self._timed():
            yield from self.chat.stream(messages, deadline_s=self.deadline_s, max_tokens=max_tokens)

    @contextmanager
    def _timed(self) -> Iterator[None]:
        began = time.monotonic()
        yield
        self.took_s.append(time.monotonic() - began)
