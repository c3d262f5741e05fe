"""Rows that belong to one person. No query finds them unless it runs on that person's behalf.

Like the tenant's scope, the condition is read as the SQL is built. It holds for staff too, and
for `across_tenants()`, so the admin, the API, MCP and the commands need no filter of their own.
"""

from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import Any, ClassVar, Self, TypeVar

from django.core.exceptions import FullResultSet
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.sql.compiler import SQLCompiler

from ori.config.context import holding
from tenants.models.base import ScopedManager, TenantOwned
from tenants.scope import Everyone

# The owner of a row that the whole business may see.
SHARED = ""

M = TypeVar("M", bound="Ownable")

_viewer: ContextVar[str | Everyone] = ContextVar("private_to", default=SHARED)


def private_to(owner: str) -> AbstractContextManager[None]:
    """See this owner's rows as well as the shared ones."""
    return holding(_viewer, owner)


def across_owners() -> AbstractContextManager[None]:
    """For sweeps, for erasure, and for finding out whose task this is. Never around a page."""
    return holding(_viewer, Everyone.EVERYONE)


class Visible(models.Func):
    """Whether an `owner` column, or that of the row a foreign key points to, is the viewer's."""

    output_field = models.BooleanField()

    def as_sql(  # type: ignore[override]
        self, compiler: SQLCompiler, connection: BaseDatabaseWrapper, **extra_context: Any
    ) -> tuple[str, list[Any]]:
        viewer = _viewer.get()
        if viewer is Everyone.EVERYONE:
            raise FullResultSet
        [source] = self.get_source_expressions()
        column, params = compiler.compile(source)
        condition = f"{column} IN (%s, %s)"
        if parent := source.target.related_model:
            condition = (
                f"EXISTS (SELECT 1 FROM {parent._meta.db_table} AS owned "
                f"WHERE owned.id = {column} AND owned.owner IN (%s, %s))"
            )
        return condition, [*params, SHARED, viewer]


class OwnableManager(ScopedManager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(Visible(self.model.owner_column))


class Ownable(TenantOwned):
    """Django's cascades cannot see a private one either, so erase those before their tenant."""

    # "owner", or a foreign key to a row that has one.
    owner_column: ClassVar[str] = "owner"

    objects: ClassVar[OwnableManager[Self]] = OwnableManager()

    class Meta:
        abstract = True
