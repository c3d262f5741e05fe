"""The keys that stand for rows of their own. Each app adds its share from its `hooks`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from django.db.models import QuerySet

from tenants.business_file.entries import Entry, quoted
from tenants.business_file.layout import Layout
from tenants.models import Tenant

MOST_ROWS = 500

Given = dict[str, Entry]


class Section(Protocol):
    def write(self, tenant: Tenant) -> Any:
        """Plain data, from which `read` would make the same settings."""

    def read(self, tenant: Tenant, entry: Entry) -> None:
        """Saves what is right and refuses the rest, in a transaction that a refusal undoes."""


sections: dict[str, Section] = {}


@dataclass(frozen=True)
class One:
    """A row of which a business has at most one. With none, it has the defaults."""

    layout: Layout

    def write(self, tenant: Tenant) -> dict[str, Any]:
        return self.layout.write(self._stored(tenant))

    def read(self, tenant: Tenant, entry: Entry) -> None:
        row, before = self._stored(tenant), self.write(tenant)
        is_new, given = row.pk is None, entry.keyed(self.layout.known)
        # A business that has only ever had the defaults goes on following them.
        if (
            given
            and self.layout.read(row, given, entry)
            and is_new
            and self.write(tenant) == before
        ):
            row.delete()

    def _stored(self, tenant: Tenant) -> Any:
        model: Any = self.layout.model
        return model.objects.filter(tenant=tenant).first() or model(tenant=tenant)


@dataclass(frozen=True)
class Rows:
    """A whole list. An item that is only a value stands for the layout's first key."""

    layout: Layout
    # The keys that tell which stored row an item amends, of which the first alone will do.
    # With none, the list is replaced.
    known_by: tuple[str, ...] = ()
    # The field that is turned off in place of deleting what the file could not bring back.
    switch: str = ""
    has_unique_names: bool = False

    def write(self, tenant: Tenant) -> list[Any]:
        stored = self.stored(tenant).prefetch_related(*self.layout.links)
        rows = [self.layout.write(row) for row in stored]
        return [next(iter(row.values())) if len(row) == 1 else row for row in rows]

    def read(self, tenant: Tenant, entry: Entry) -> None:
        if (items := self.items(entry)) is None:
            return
        pairs, unlisted = self.paired(tenant, items)
        for row in unlisted:
            self.remove(row, entry)
        self.put_in_order(self.save(pairs))

    def stored(self, tenant: Tenant) -> QuerySet[Any]:
        model: Any = self.layout.model
        rows: QuerySet[Any] = model.objects.filter(tenant=tenant)
        return rows

    def items(self, entry: Entry) -> list[tuple[Entry, Given]] | None:
        if (items := entry.items()) is None:
            return None
        if len(items) > MOST_ROWS:
            entry.refuse(f"List at most {MOST_ROWS}.")
            return None
        first = next(iter(self.layout.keys))
        given = (({first: x} if x.is_text else x.keyed(self.layout.known)) for x in items)
        return [(item, keys) for item, keys in zip(items, given, strict=True) if keys is not None]

    def paired(
        self, tenant: Tenant, items: Sequence[tuple[Entry, Given]]
    ) -> tuple[list[tuple[Entry, Given, Any]], list[Any]]:
        """Each item with its stored row or a new one, and the stored rows that are left."""
        left, model = list(self.stored(tenant)), self.layout.model
        if self.has_unique_names:
            _refuse_repeats([given["name"] for _, given in items if "name" in given], left)
        rows: dict[int, Any] = {}
        for count in range(len(self.known_by), 0, -1):
            keys = self.known_by[:count]
            for index, (_, given) in enumerate(items):
                same = (x for x in left if all(_is(getattr(x, k), given.get(k)) for k in keys))
                if index not in rows and (row := next(same, None)):
                    rows[index] = row
                    left.remove(row)
        new = {"tenant": tenant}
        return [(*item, rows.get(index) or model(**new)) for index, item in enumerate(items)], left

    def save(self, pairs: Sequence[tuple[Entry, Given, Any]]) -> list[Any]:
        saved = []
        for item, given, row in pairs:
            is_new = row.pk is None
            if not self.layout.read(row, given, item):
                continue
            saved.append(row)
            if is_new and self.layout.secrets:
                item.note(f"If {quoted(str(row))} needs a key, enter it in the console.")
            if self.switch and self.switch not in given and not getattr(row, self.switch):
                item.note(f"{quoted(str(row))} stays off until you add {self.switch}: yes.")
        return saved

    def remove(self, row: Any, entry: Entry) -> None:
        is_in_use = any(
            each.related_model.objects.filter(**{each.field.name: row}).exists()
            for each in row._meta.related_objects
        )
        if not (is_in_use or any(getattr(row, name) for name in self.layout.secrets)):
            if self.known_by:
                entry.note(f"{quoted(str(row))} is not listed, and is removed.")
            row.delete()
        elif getattr(row, self.switch):
            setattr(row, self.switch, False)
            row.save()
            holds = "records" if is_in_use else "a saved key"
            entry.note(f"{quoted(str(row))} is not listed but has {holds}, so is only turned off.")

    def put_in_order(self, rows: Sequence[Any]) -> None:
        """Rows go by their ids, which those that nothing points to can exchange for new ones."""
        ids = [row.pk for row in rows]
        if ids != sorted(ids) and not self.layout.model._meta.related_objects:
            for row in rows:
                row.delete()
                row.save()


def _is(stored: str, entry: Entry | None) -> bool:
    typed = entry.text() if entry else None
    return typed is not None and folded(typed).rstrip("/") == folded(stored).rstrip("/")


def folded(name: str) -> str:
    return " ".join(name.casefold().split())


def _refuse_repeats(names: Sequence[Entry], stored: Sequence[Any]) -> None:
    """Namesakes that the business already has are let be."""
    allowed = Counter(folded(row.name) for row in stored)
    lines: dict[str, list[int]] = {}
    for entry in names:
        if name := entry.text():
            earlier = lines.setdefault(folded(name), [])
            if len(earlier) >= max(1, allowed[folded(name)]):
                entry.refuse(
                    f"{quoted(name)} is also on line {earlier[0]}. Give each its own name."
                )
            earlier.append(entry.line)
