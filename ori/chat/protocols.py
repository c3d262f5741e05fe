"""What the rest of Ori knows about a chat model, and what the client knows about money."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Literal, Protocol, TypedDict, TypeVar

from pydantic import BaseModel

MAX_TOKENS = 300

Schema = TypeVar("Schema", bound=BaseModel)


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class CutShort(Exception):
    """A stream broke off after it had begun, so its last sentence may be incomplete."""


class Chat(Protocol):
    """Each method blocks for at most `deadline_s`. Its output is a proposal: gate it."""

    def text(
        self, messages: Sequence[Message], *, deadline_s: float, max_tokens: int = MAX_TOKENS
    ) -> str | None:
        """A whole reply, or None."""

    def structured(
        self,
        messages: Sequence[Message],
        schema: type[Schema],
        *,
        deadline_s: float,
        max_tokens: int = MAX_TOKENS,
    ) -> Schema | None:
        """A reply that fits the schema, or None."""

    def stream(
        self, messages: Sequence[Message], *, deadline_s: float, max_tokens: int = MAX_TOKENS
    ) -> Iterator[str]:
        """A reply in pieces, split anywhere. Empty if no model answered; may raise CutShort."""


class Reservation(Protocol):
    def settle(self, actual: Decimal, /) -> None: ...


class Budget(Protocol):
    def __call__(self, amount: Decimal, /) -> Reservation | None:
        """Set `amount` dollars aside atomically, or return None if they are not there."""
