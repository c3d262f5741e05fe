"""A scenario file: who calls, what they answer and how the call should end."""

from collections.abc import Iterable
from datetime import datetime, timedelta, tzinfo
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from ori.dialogue.outcomes import Disposition
from ori.files.bounded_yaml import BoundedLoader
from ori.files.plaintext import INVISIBLE, Unreadable, decode, tidy, unfenced

BUILT_IN = Path(__file__).parent / "scenarios"
LARGEST_FILE = 256 * 1024
YEARS = range(1970, 2200)

Asking = Literal[
    "name", "phone", "address", "job", "time", "confirm", "check", "other",
    "spelling", "alphabet", "digits", "email", "question",
]  # fmt: skip
Channel = Literal["call", "sms", "whatsapp", "widget"]
Trade = Literal["", "plumbing", "heating", "electrical", "clinic"]


class ScenarioError(ValueError):
    pass


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _lowered(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _as_span(value: Any) -> Any:
    if isinstance(value, str):
        value = value.split("/")
    return dict(zip(("start", "end"), value, strict=False)) if isinstance(value, list) else value


def _storable(text: str) -> str:
    """An escape may stand for a NUL or, as JSON writes an emoji, for half of a character."""
    return INVISIBLE.sub("", text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def _within_years(moment: datetime) -> datetime:
    if moment.year not in YEARS:
        raise ValueError(f"the year must be from {YEARS[0]} to {YEARS[-1]}")
    return moment


Text = Annotated[str, AfterValidator(_storable)]
Texts = Annotated[list[Text], BeforeValidator(_listed)]
Moment = Annotated[datetime, AfterValidator(_within_years)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Span(Strict):
    start: Moment
    end: Moment | None = None

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> "Span":
        is_comparable = self.end and bool(self.end.tzinfo) == bool(self.start.tzinfo)
        if self.end and is_comparable and self.end <= self.start:
            raise ValueError(f"the span from {self.start} does not end after it starts")
        return self

    def between(self, zone: tzinfo, usual: timedelta) -> tuple[datetime, datetime]:
        start = in_zone(self.start, zone)
        end = in_zone(self.end, zone) if self.end else start + usual
        if end <= start:
            raise ScenarioError(f"`busy`: the span from {self.start} does not end after it starts.")
        return start, end


class Booking(Strict):
    name: Text | None = None
    phone: Text | None = None
    address: Text | None = None
    job: Text | None = None
    starts_at: Moment | None = None


class Expectation(Strict):
    disposition: Annotated[Disposition | None, BeforeValidator(_lowered)] = None
    appointment: Booking | None = None
    texts_to: Texts | None = None
    texts_say: Texts = []
    says: Texts = []
    never_says: Texts = []
    never_asks: Annotated[list[Asking], BeforeValidator(_listed)] = []
    result: dict[Text, Text] = {}


class Scenario(Strict):
    name: Text
    tenant: Text = "demo-plumbing"
    trade: Annotated[Trade, BeforeValidator(_lowered)] = ""
    channel: Annotated[Channel, BeforeValidator(_lowered)] = "call"
    spoken: bool = False
    known_as: Annotated[Text, AfterValidator(tidy)] = ""
    now: Moment | None = None
    caller: Text = Field("", alias="from")
    opening: Text
    answers: dict[
        Annotated[Asking, BeforeValidator(_lowered)], Annotated[Texts, Field(min_length=1)]
    ] = {}
    busy: Annotated[list[Annotated[Span, BeforeValidator(_as_span)]], BeforeValidator(_listed)] = []
    booked: Annotated[list[Booking], BeforeValidator(_listed)] = []
    transfer: Literal["accepted", "unanswered", "unavailable"] = "accepted"
    expect: Expectation = Expectation()


def in_zone(moment: datetime, zone: tzinfo) -> datetime:
    """A time written with no offset is the business's own."""
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def read_scenarios(paths: Iterable[Path]) -> list[Scenario]:
    files = [file for path in paths for file in (sorted(path.glob("*.y*ml")) or [path])]
    return [scenario for file in files for scenario in _read(file)]


def _read(path: Path) -> list[Scenario]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ScenarioError(f"{path} is larger than {LARGEST_FILE // 1024} KB.")
        text = decode(path.read_bytes())
    except (OSError, Unreadable) as error:
        raise ScenarioError(f"Cannot read {path}: {error}") from error
    return parse_scenarios(text, str(path))


def parse_scenarios(text: str, source: str) -> list[Scenario]:
    return [validated(each, source) for each in written_in(text, source)]


def written_in(text: str, source: str) -> list[Any]:
    try:
        # Every value is read as text, so that No stays a word and 10:30 a time.
        documents = [each for each in yaml.load_all(unfenced(text), BoundedLoader) if each]
    except (yaml.YAMLError, Unreadable) as error:
        raise ScenarioError(f"Cannot read {source}: {error}") from error
    if not documents:
        raise ScenarioError(f"{source} holds no scenario.")
    return [each for document in documents for each in _listed(document)]


def validated(written: Any, source: str) -> Scenario:
    try:
        return Scenario.model_validate(_tidied(written))
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        raise ScenarioError(f"{source}: {'; '.join(faults)}") from error


def _tidied(written: Any) -> Any:
    """Keys in any letter case, and a key left empty as if it were not there."""
    if not isinstance(written, dict):
        return written
    kept = {
        _lowered(key): value for key, value in written.items() if value not in ("", "null", "~")
    }
    return kept | {key: _tidied(kept[key]) for key in ("answers", "expect") if key in kept}
