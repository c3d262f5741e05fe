"""What an app's `hooks/console.py` may add to the console.

Every function here runs in the request's scope, and must take a constant number of queries.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django_stubs_ext import StrOrPromise

from tenants.accounts.access import MEMBERS
from tenants.models import Contact, Tenant, TenantOwned, User

Row = TypeVar("Row", bound=TenantOwned)


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One line of a timeline, a search or a queue. Its words are shown as text, never as HTML."""

    title: str
    url: str
    tenant: Tenant
    detail: str = ""
    at: datetime | None = None
    icon: str = "circle"
    tag: str = ""
    phone: str = ""
    simulated: bool = False


@dataclass(frozen=True, kw_only=True)
class Queue(Generic[Row]):
    """Rows that wait on the first page until a person clears them."""

    name: str
    title: str
    url: StrOrPromise
    rows: Callable[[], QuerySet[Row]]
    describe: Callable[[Row], Entry]
    # With no `clear`, the button opens the row: it needs a decision that one press cannot make.
    clear: Callable[[Row, User], object] | None = None
    button: str
    # What is said, and recorded, once it is cleared.
    cleared: str = ""
    order: int = 50
    urgent: bool = False


@dataclass(frozen=True)
class Panel:
    """A card on the first page. Those with an `order` under 50 sit beside the queues."""

    title: str
    template: str
    context: Mapping[str, Any] = field(default_factory=dict)
    order: int = 50
    url: str = ""


@dataclass(frozen=True, kw_only=True)
class Trial:
    """A card with a try-it button, on the start page."""

    title: str
    text: str
    button: str
    url: str
    icon: str
    order: int = 50
    roles: Collection[str] = MEMBERS


@dataclass(frozen=True, kw_only=True)
class Step:
    """A line of the set-up checklist."""

    title: str
    text: str
    url: str
    is_done: bool
    is_optional: bool = False


PanelSource = Callable[[HttpRequest], Panel | None]
TimelineSource = Callable[[Contact, int], Iterable[Entry]]
SearchSource = Callable[[HttpRequest, str, int], Iterable[Entry]]
TrialSource = Callable[[Tenant], Trial | None]

queues: dict[str, Queue[Any]] = {}
panels: list[PanelSource] = []
timelines: list[TimelineSource] = []
searches: dict[str, SearchSource] = {}
trials: list[tuple[str, TrialSource]] = []
# Each finds the call, if there has been one, that shows a new business to be working.
test_calls: list[Callable[[Tenant], Entry | None]] = []
# Lines of a new business's checklist that a higher app knows the state of.
setup_steps: list[Callable[[Tenant], Step]] = []
# Each says why a number will get no text from a business, or "".
text_obstacles: list[Callable[[Tenant, str], str]] = []
# Pages of the console that a higher app serves, by their routes.
pages: dict[str, Callable[..., HttpResponse]] = {}


def queue(waiting: Queue[Any]) -> None:
    queues[waiting.name] = waiting


def panel(source: PanelSource) -> PanelSource:
    panels.append(source)
    return source


def timeline(source: TimelineSource) -> TimelineSource:
    """Given a customer and a limit, return at most that many of their newest entries."""
    timelines.append(source)
    return source


def search(heading: str) -> Callable[[SearchSource], SearchSource]:
    """Given the request, what was typed and a limit, return the best matches."""

    def register(source: SearchSource) -> SearchSource:
        searches[heading] = source
        return source

    return register


def try_it(slug: str) -> Callable[[TrialSource], TrialSource]:
    """A card for the demo business with this slug, shown to those who can see it."""

    def register(source: TrialSource) -> TrialSource:
        trials.append((slug, source))
        return source

    return register
