"""What a website says of its business, each thing with the words that it came from."""

from dataclasses import dataclass
from textwrap import shorten
from typing import Generic, Self, TypeVar
from urllib.parse import unquote, urlsplit

from ori.booking.business import Service
from ori.booking.hours import Shift

Value = TypeVar("Value")
LONGEST_QUOTE = 400


@dataclass(frozen=True)
class Quote:
    words: str
    url: str
    # From the data that a page holds for search engines, which a visitor does not see.
    is_markup: bool = False

    @property
    def page(self) -> str:
        return unquote(urlsplit(self.url).path).strip("/") or "home page"

    @property
    def excerpt(self) -> str:
        return shorten(self.words, LONGEST_QUOTE, placeholder=" …")


@dataclass(frozen=True)
class Found(Generic[Value]):
    value: Value
    quotes: tuple[Quote, ...]

    @classmethod
    def at(cls, value: Value, words: str, url: str, *, is_markup: bool = False) -> Self:
        return cls(value, (Quote(words, url, is_markup),))


@dataclass(frozen=True)
class Answer:
    question: str
    answer: str


@dataclass(frozen=True)
class Price:
    item: str
    # As "$160", or "Weekday: $160; Weekend: $240".
    price: str
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """None, or an empty list, is something that the site does not say."""

    pages: list[Quote]
    name: Found[str] | None
    trades: Found[list[str]] | None
    region: Found[str] | None
    time_zone: Found[str] | None
    hours: Found[tuple[Shift, ...]] | None
    area: Found[list[str]] | None
    call_out_fee: Found[str] | None
    services: list[Found[Service]]
    answers: list[Found[Answer]]
    prices: list[Found[Price]]
