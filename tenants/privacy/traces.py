"""Logs and stored payloads, which may speak of any app's rows."""

import json
import re
from contextlib import suppress
from typing import Any

from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.db.models import Q

from tenants.accounts.audit import name_of
from tenants.api.errors import Error
from tenants.models import Change
from tenants.models.api_keys import ApiWrite
from tenants.models.webhooks import WebhookDelivery
from tenants.privacy.registry import Dossier, Rows, Tie, any_of, holdings, holds

ERASED = "Erased"
# In the API's shapes these are the other party. A `phone` is only a number that someone gave.
ADDRESS_KEYS = ("caller_number", "address", "number", "to")
GONE = Error(code="erased", detail="It was done, and has since been erased.", fields=[])


def naming(field: str, it: Dossier) -> Q:
    """Text with one of their addresses in it, and not a longer one that begins the same."""
    return any_of(f"{field}__regex", (rf"{re.escape(each)}(?!\w)" for each in it.addresses))


def blank_changes(changes: Rows) -> None:
    """Who did something, and when, is the business's own record."""
    changes.update(subject=ERASED, what=f"{ERASED}.", row="")


def _their_rows(it: Dossier) -> list[str]:
    models = {holding.model for holding in holdings}
    return [name_of(model, pk) for model in models for pk in it.ids(model)]


def _no_longer_exists(it: Dossier, row: str) -> bool:
    label, _, pk = row.partition(":")
    model = apps.get_model(label)
    return (
        any(each.model is model for each in holdings) and not it.all(model).filter(pk=pk).exists()
    )


@holds(
    Change,
    "Entries in the record of changes",
    tie=Tie.MENTION,
    exported=["at", "kind", "subject", "what"],
    erase=blank_changes,
)
def _changes(it: Dossier) -> Q:
    """A row of theirs that was deleted by hand has left only its name."""
    alike = it.all(Change).filter(subject__in=it.names).exclude(row="")
    rows = set(alike.values_list("row", flat=True))
    deleted = [row for row in rows if _no_longer_exists(it, row)]
    return Q(row__in=[*_their_rows(it), *deleted]) | naming("subject", it)


@holds(LogEntry, tie=Tie.MENTION)
def _admin_log(it: Dossier) -> Q:
    """It has no business of its own, so it is reached only through this business's rows."""
    changed = it.all(Change).filter(_changes(it)).exclude(row="").values_list("row", flat=True)
    ids: dict[str, list[str]] = {}
    for row in {*_their_rows(it), *changed}:
        label, _, pk = row.partition(":")
        ids.setdefault(label, []).append(pk)
    found = Q(pk__in=[])
    for label, pks in ids.items():
        app, model = label.split(".")
        found |= Q(content_type__app_label=app, content_type__model=model, object_id__in=pks)
    return found


@holds(WebhookDelivery, "Webhook deliveries", tie=Tie.MENTION, short_lived=True)
def _webhook_bodies(it: Dossier) -> Q:
    return _copies(it, it.all(WebhookDelivery).values_list("pk", "body"))


@holds(
    ApiWrite,
    tie=Tie.MENTION,
    short_lived=True,
    erase=lambda writes: writes.update(status=410, response=GONE.model_dump_json()),
)
def _stored_answers(it: Dossier) -> Q:
    """The key stays, or a repeat of the request would bring the person back."""
    return _copies(it, it.all(ApiWrite).values_list("pk", "response"))


def _copies(it: Dossier, documents: Rows) -> Q:
    # A copy that an earlier release stored lacks the fields added since, which have defaults.
    shapes = {
        frozenset(fields): {str(pk) for pk in it.ids(holding.model)}
        for holding in holdings
        for schema in holding.copied_as
        for fields in (
            schema.model_fields,
            [name for name, field in schema.model_fields.items() if field.is_required()],
        )
    }

    def is_theirs(record: dict[str, Any]) -> bool:
        is_a_copy = str(record.get("id")) in shapes.get(frozenset(record), ())
        return is_a_copy or any(str(record.get(key)) in it.addresses for key in ADDRESS_KEYS)

    theirs = (pk for pk, text in documents.iterator() if any(map(is_theirs, _objects_in(text))))
    return Q(pk__in=list(theirs))


def _objects_in(text: str) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = []
    with suppress(ValueError):  # An answer that has yet to be given is empty.
        json.loads(text, object_hook=found.append)
    return found
