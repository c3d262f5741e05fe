"""Which tenants the running code may see. With no scope entered, every query raises."""

from contextlib import AbstractContextManager
from contextvars import ContextVar
from enum import Enum, auto
from typing import Any

from django.core.exceptions import EmptyResultSet, FullResultSet
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.sql.compiler import SQLCompiler

from ori.config.context import holding


class ScopeError(RuntimeError):
    """Tenant data was touched with no tenant set, or on behalf of another tenant."""


class Everyone(Enum):
    EVERYONE = auto()


Scope = frozenset[int] | Everyone

_scope: ContextVar[Scope] = ContextVar("tenant_scope")


def tenant_scope(*tenants: models.Model | int) -> AbstractContextManager[None]:
    """See these tenants' rows and no others. Given none, every query comes back empty."""
    ids = frozenset(each if isinstance(each, int) else each.pk for each in tenants)
    return holding(_scope, ids)


def across_tenants() -> AbstractContextManager[None]:
    """See every tenant: for staff, for sweeps, and for finding out whose request this is."""
    return holding(_scope, Everyone.EVERYONE)


def current_scope() -> Scope:
    try:
        return _scope.get()
    except LookupError:
        raise ScopeError("No tenant is set: enter tenant_scope() or across_tenants().") from None


def require_in_scope(tenant_id: int | None) -> None:
    scope = current_scope()
    if scope is not Everyone.EVERYONE and tenant_id not in scope:
        raise ScopeError(f"Tenant {tenant_id} is outside the current scope.")


class InScope(models.Func):
    """Reads the scope as SQL is built, so no way of running a query can skip it."""

    output_field = models.BooleanField()

    def as_sql(  # type: ignore[override]
        self, compiler: SQLCompiler, connection: BaseDatabaseWrapper, **extra_context: Any
    ) -> tuple[str, list[Any]]:
        scope = current_scope()
        if scope is Everyone.EVERYONE:
            raise FullResultSet
        if not scope:
            raise EmptyResultSet
        column, params = compiler.compile(self.get_source_expressions()[0])
        return f"{column} IN ({', '.join(['%s'] * len(scope))})", [*params, *sorted(scope)]
