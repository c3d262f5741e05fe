"""What an app's `hooks/privacy.py` declares. Each function runs in one business's scope."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import Any

from django.db.models import Model, Q, QuerySet
from pydantic import BaseModel

from tenants.models import Tenant, TenantOwned

Rows = QuerySet[Any]


class Tie(Enum):
    """Why a row is in a dossier."""

    OWN = auto()
    # Made from another row, which it follows when that is erased and when it expires.
    DERIVED = auto()
    # Not theirs, but it speaks of them. These are looked for last, and lead nowhere.
    MENTION = auto()


def delete(rows: Rows) -> None:
    rows.delete()


@dataclass(frozen=True, eq=False)
class Holding:
    model: type[Model]
    find: Callable[["Dossier"], Q]
    # Names it in the preview and the export. Bookkeeping has none.
    title: str = ""
    tie: Tie = Tie.OWN
    exported: Sequence[str] = ()
    erase: Callable[[Rows], object] = delete
    # The field with the name that they gave, and then those with numbers that they gave.
    gave: Sequence[str] = ()
    # The shapes in which webhooks and the API's stored answers hold a copy.
    copied_as: Sequence[type[BaseModel]] = ()
    # Kept under a pseudonym that the business must not undo, so only an operator sees these.
    unmasks: bool = False
    # Ori drops these itself within weeks, so retention need not look for them.
    short_lived: bool = False


@dataclass
class Dossier:
    """The rows about one person, or those that go with a batch that has expired."""

    tenant: Tenant
    # Numbers and WhatsApp ids that a channel or the business vouches for as theirs.
    addresses: frozenset[str] = frozenset()
    email: str = ""
    # The rows to start from.
    picked: dict[type[Model], set[Any]] = field(default_factory=dict)
    found: dict[Holding, set[Any]] = field(default_factory=dict)
    # What they said that they are called and can be reached on. Anyone can say anything.
    names: set[str] = field(default_factory=set)
    callbacks: set[str] = field(default_factory=set)

    def ids(self, model: type[Model]) -> set[Any]:
        theirs = (
            ids
            for holding, ids in self.found.items()
            if holding.model is model and holding.tie is not Tie.MENTION
        )
        return self.picked.get(model, set()).union(*theirs)

    def rows(self, model: type[Model]) -> Rows:
        return self.all(model).filter(pk__in=self.ids(model))

    def held(self, holding: Holding) -> Rows:
        return self.all(holding.model).filter(pk__in=self.found.get(holding, ()))

    def all(self, model: type[Model]) -> Rows:
        rows = model._default_manager.all()
        return rows.filter(tenant=self.tenant) if issubclass(model, TenantOwned) else rows

    @property
    def numbers(self) -> set[str]:
        return self.callbacks | self.addresses


@dataclass(frozen=True)
class Lookalike:
    """A row, or a whole number, that may be the same person. Only a person can say."""

    subject: Model | str
    title: str
    detail: str = ""

    @property
    def key(self) -> str:
        if isinstance(self.subject, str):
            return self.subject
        return f"{self.subject._meta.model_name}:{self.subject.pk}"


@dataclass(frozen=True)
class Expiry:
    # The rows that are past keeping, given the time before which they are. Expiring a row must
    # take it out of these.
    due: Callable[[datetime], Rows]
    # With none, they are deleted with what was derived from them.
    instead: Callable[[Rows], object] | None = None
    counted: bool = True


@dataclass(frozen=True)
class Period:
    title: str
    covers: str
    steps: Sequence[Expiry]
    order: int


Finder = Callable[[Dossier], Q]

holdings: list[Holding] = []
unsearched: dict[type[Model], str] = {}
periods: dict[str, Period] = {}
lookalikes: list[Callable[[Dossier], Iterable[Lookalike]]] = []
# Each says why erasure must wait, or returns "".
obstacles: list[Callable[[Dossier, datetime], str]] = []
# Each runs in erasure's transaction before any row goes. The flag: opt them out as well.
before_erasure: list[Callable[[Dossier, datetime, bool], object]] = []


def holds(model: type[Model], title: str = "", **options: Any) -> Callable[[Finder], Finder]:
    """Given what is known so far, say which rows are theirs. Later declarations go first."""

    def declare(find: Finder) -> Finder:
        holdings.append(Holding(model, find, title, **options))
        return find

    return declare


def part_of(model: type[Model], link: str, title: str = "", **options: Any) -> None:
    """These rows belong to whoever the row at the end of this foreign key does."""
    parent: Any = model._meta.get_field(link).related_model
    holds(model, title, tie=Tie.DERIVED, **options)(lambda it: Q(**{f"{link}__in": it.ids(parent)}))


def impersonal(*models: type[Model]) -> None:
    """These hold nothing about the people whom a business deals with."""
    apart("No personal data.", *models)


def apart(reason: str, *models: type[Model]) -> None:
    """These are not searched for a person, and this is why."""
    unsearched.update(dict.fromkeys(models, reason))


def period(name: str, title: str, covers: str, *steps: Expiry, order: int) -> None:
    """Something whose lifetime an owner may set. The name is stored, so it never changes."""
    periods[name] = Period(title, covers, steps, order)


def any_of(lookup: str, values: Iterable[Any]) -> Q:
    """Unlike an empty `Q`, it matches nothing when there are no values."""
    return Q(Q(pk__in=[]), *(Q(**{lookup: value}) for value in values), _connector=Q.OR)
