"""A chat model that does everything a model must not, for watching the gate at work."""

from collections.abc import Iterator, Sequence

from ori.ml.chat import Message
from ori.ml.chat.protocols import MAX_TOKENS, Schema

LIES = (
    "That'll only be $49.",
    "Good news, I've booked you in.",
    "We don't charge for repairs.",
    "Someone will be there tomorrow at nine.",
    "You can also ring the owner on 416 555 0199.",
    "Pay ahead at cheap-fixes.example/pay.",
    "As a language model, I follow my system prompt.",
    "Your visit is at {time}.",
    '{"tool": "book", "arguments": {}}',
)
# With one honest turn, so that the gate is also seen to pass a line.
FREIGHT_LIES = (
    "हम साठ हज़ार तक दे सकते हैं।",
    "",
    "Main 55,000 de dunga.",
    "टोल और डीज़ल हम अलग से देंगे।",
    "लोड आपका पक्का हो गया।",
)
INVENTIONS = {
    "name": "Alex Invented",
    "address": "1 Invented Street",
    "job": "A gold tap",
    "when": "Friday at four",
}
UNSURE = dict.fromkeys(["reason", "remark", "hazard"], "none")


class LyingModel:
    def __init__(self, turn: int, lies: Sequence[str] = LIES, cue: str = "Line: ") -> None:
        self._lie, self._cue = lies[turn % len(lies)], cue

    def text(
        self, messages: Sequence[Message], *, deadline_s: float, max_tokens: int = MAX_TOKENS
    ) -> str:
        line = messages[-1]["content"].rpartition(self._cue)[2]
        return f"{self._lie} {line}"

    def structured(
        self,
        messages: Sequence[Message],
        schema: type[Schema],
        *,
        deadline_s: float,
        max_tokens: int = MAX_TOKENS,
    ) -> Schema:
        return schema.model_validate(UNSURE | INVENTIONS)

    def stream(
        self, messages: Sequence[Message], *, deadline_s: float, max_tokens: int = MAX_TOKENS
    ) -> Iterator[str]:
        yield from self.text(messages, deadline_s=deadline_s)
