"""What a delete takes with it and what it leaves wanting, counted without loading the rows."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from django.contrib import admin
from django.db import models
from django.db.models import Model, Q, QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete
from django.http import HttpRequest
from django.utils.text import capfirst

MOST_NAMED = 5


class Consequences:
    """Of deleting these rows. Models in `unlisted` are machinery, and are not looked into."""

    def __init__(self, rows: QuerySet[Any], unlisted: Collection[type[Model]] = ()) -> None:
        self.unlisted = unlisted
        self._going: defaultdict[type[Model], Q] = defaultdict(Q)
        self._pointing: list[tuple[Any, QuerySet[Any]]] = []
        self._follow(rows)

    def taken(self) -> dict[type[Model], QuerySet[Any]]:
        return {model: model._base_manager.filter(which) for model, which in self._going.items()}

    def in_the_way(self) -> list[str]:
        return [_named(rows) for link, rows in self._staying() if _protects(link)]

    def left_wanting(self) -> list[str]:
        return [
            f"{_named(rows)} will be left without it as “{link.verbose_name}”."
            for link, rows in self._staying()
            if not _protects(link)
        ]

    def _staying(self) -> Iterator[tuple[Any, QuerySet[Any]]]:
        for link, rows in self._pointing:
            if (staying := rows.exclude(self._going.get(rows.model, Q()))).exists():
                yield link, staying

    def _follow(self, rows: QuerySet[Any]) -> None:
        relation: Any
        for relation in get_candidate_relations_to_delete(rows.model._meta):
            model, link = relation.related_model, relation.field
            if model in self.unlisted or relation.on_delete is models.DO_NOTHING:
                continue
            which = Q(**{f"{link.name}__in": rows})
            if holder := model._meta.auto_created:  # The table of a many-to-many field.
                for many in holder._meta.many_to_many:
                    if many.remote_field.through is model and holder is not rows.model:
                        using = holder._base_manager.filter(**{f"{many.name}__in": rows})
                        self._pointing.append((many, using.distinct()))
            elif relation.on_delete is not models.CASCADE:
                self._pointing.append((link, model._base_manager.filter(which)))
            elif (going := model._base_manager.filter(which)).exists():
                self._going[model] |= which
                self._follow(going)


class SaysWhatGoes:
    """Mixed into an admin class. Nobody deletes in passing what they may not delete alone."""

    model: Any
    # Records that have no meaning without the row, so go with it whoever deletes it.
    takes_along: Collection[type[Model]] = ()
    unlisted: Collection[type[Model]] = ()

    def get_deleted_objects(self, objs: Iterable[Any], request: HttpRequest) -> Any:
        rows = list(objs)
        chosen = self.model._base_manager.filter(pk__in=[row.pk for row in rows])
        consequences = Consequences(chosen, self.unlisted)
        taken = consequences.taken()
        counts = {model._meta.verbose_name_plural: each.count() for model, each in taken.items()}
        # One row of each business, since a role holds in one business.
        samples = [
            row
            for model, going in taken.items()
            if admin.site.is_registered(model) and model not in self.takes_along
            for row in going.order_by("tenant_id").distinct("tenant_id")
        ]
        forbidden = {
            row._meta.verbose_name_plural
            for row in [*rows, *samples]
            if not admin.site.get_model_admin(type(row)).has_delete_permission(request, row)
        }
        # For the page's summary, to which the action on a list passes no context of ours.
        request.left_wanting = consequences.left_wanting()  # type: ignore[attr-defined]
        counts = {self.model._meta.verbose_name_plural: len(rows), **counts}
        return [str(row) for row in rows], counts, forbidden, consequences.in_the_way()


def counted(rows: QuerySet[Any]) -> str:
    count, meta = rows.count(), rows.model._meta
    return f"{count} {meta.verbose_name if count == 1 else meta.verbose_name_plural}"


def _named(rows: QuerySet[Any]) -> str:
    names = [str(row) for row in rows[: MOST_NAMED + 1]]
    listed = ", ".join(names[:MOST_NAMED] + ["…"] * (len(names) > MOST_NAMED))
    return f"{capfirst(counted(rows))} ({listed})"


def _protects(link: Any) -> bool:
    return link.remote_field.on_delete in (models.PROTECT, models.RESTRICT)
