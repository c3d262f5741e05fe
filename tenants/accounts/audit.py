"""The record of who changed what, which a business's owners can read."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db.models import Model
from django.utils.text import Truncator, capfirst

from ori.config.context import holding
from tenants.accounts.access import Visitor
from tenants.models import Change, Scoped

LONGEST = 2000

_recorded: ContextVar[list[Change]] = ContextVar("recorded")


def name_of(model: type[Model], pk: object) -> str:
    return f"{model._meta.label_lower}:{pk}"


def record(row: Scoped, what: str, *, by: Visitor | str) -> Change:
    """Note that a person, or something named such as an API key, did `what` to this row."""
    change = Change.objects.create(
        tenant_id=getattr(row, row.tenant_column),
        who=str(by)[:200],
        what=Truncator(what).chars(LONGEST),
        kind=capfirst(str(row._meta.verbose_name)),
        subject=Truncator(str(row)).chars(200),
        row=name_of(type(row), row.pk) if row.pk else "",
    )
    _recorded.get([]).append(change)
    return change


@contextmanager
def watching() -> Iterator[list[Change]]:
    """Collects what is recorded inside the block."""
    with holding(_recorded, []):
        yield _recorded.get()
