from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import ROUND_UP, Decimal
from urllib.parse import urlsplit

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
