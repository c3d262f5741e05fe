"""What the rest of Ori knows about a chat model, and what the client knows about money."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_UP, Decimal
from typing import Literal, Protocol, TypedDict, TypeVar
from urllib.parse import urlsplit

from pydantic import BaseModel

MICRODOLLAR = Decimal("0.000001")

# Gives the IP address to connect to for a URL, or raises OSError to forbid it.
Guard = Callable[[str], str]


@dataclass(frozen=True)
class Endpoint:
    """One model at one OpenAI-compatible base URL. Prices are dollars per million tokens."""

    url: str = field(repr=False)
    model: str
    key: str = field(default="", repr=False)
    input_price: Decimal = Decimal(0)
    output_price: Decimal = Decimal(0)
    reasoning_effort: str = ""
    guard: Guard | None = field(default=None, repr=False)
    seats: int = 32  # How many requests this machine may have with it at once.
    is_ours: bool = False  # Ori's own llama.cpp, which is known to keep to a schema.

    def __str__(self) -> str:
        return f"{self.model} at {urlsplit(self.url).netloc.rpartition('@')[2]}"

    def cost(self, input_tokens: int, output_tokens: int) -> Decimal:
        microdollars = input_tokens * self.input_price + output_tokens * self.output_price
        return (microdollars * MICRODOLLAR).quantize(MICRODOLLAR, ROUND_UP)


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
