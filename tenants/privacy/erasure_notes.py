"""Noting whom a business has erased, so that they can be found in a backup and erased again."""

from collections.abc import Iterator
from datetime import datetime

from django.apps import apps
from django.db.models import CharField, Model

from tenants.accounts.audit import name_of
from tenants.privacy import ledger
from tenants.privacy.ledger import Page
from tenants.privacy.registry import Dossier, Tie, delete, holdings

ADDRESS_FIELDS = {"address", "caller_number", "number", "phone", "to", "value"}


def facts_about(dossier: Dossier) -> dict[str, str]:
    """Each fact that picks them out, with the name of its row if it has one."""
    own = [each for each in holdings if each.tie is Tie.OWN and each.erase is delete]
    rows = [row for holding in own for row in dossier.held(holding)]
    rows += [
        r for model, ids in dossier.picked.items() for r in dossier.all(model).filter(pk__in=ids)
    ]
    named = {_identity(row): name_of(type(row), row.pk) for row in rows}
    return named | dict.fromkeys(dossier.addresses, "")


def note(dossier: Dossier, facts: dict[str, str], at: datetime) -> None:
    ledger.write_erasure(dossier.tenant.pk, facts, sorted(filter(None, facts.values())), at)


def every_address(it: Dossier) -> set[str]:
    """All that a mark could stand for in this business's rows."""
    return {
        value
        for model in {holding.model for holding in holdings}
        for field in model._meta.fields
        if field.name in ADDRESS_FIELDS and isinstance(field, CharField)
        for value in it.all(model).order_by().values_list(field.name, flat=True).distinct()
    }


def rows_in(page: Page, it: Dossier) -> Iterator[Model]:
    for name in page.rows:
        label, _, pk = name.partition(":")
        row = it.all(apps.get_model(label)).filter(pk=pk).first()
        if row and page.has(_identity(row)):
            yield row


def _identity(row: Model) -> str:
    """After a restore, a serial number is given out again to someone else's row."""
    born = getattr(row, "created_at", row) if isinstance(row.pk, int) else ""
    return f"{name_of(type(row), row.pk)} {born}"
