from collections.abc import Iterable
from typing import Any, ClassVar, Self, TypeVar

from django.db import models

from tenants.scope import InScope, require_in_scope

M = TypeVar("M", bound="Scoped")


class ScopedQuerySet(models.QuerySet[M]):
    def bulk_create(self, objs: Iterable[M], *args: Any, **kwargs: Any) -> list[M]:
        rows = list(objs)
        for row in rows:
            row.require_in_scope()
        return super().bulk_create(rows, *args, **kwargs)


class ScopedManager(models.Manager[M]):
    _queryset_class: type[models.QuerySet[Any]] = ScopedQuerySet

    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(InScope(self.model.tenant_column))


class Scoped(models.Model):
    """A row that can be read, saved or deleted only inside its tenant's scope."""

    tenant_column: ClassVar[str]

    objects: ClassVar[ScopedManager[Self]] = ScopedManager()

    class Meta:
        abstract = True
        # Related objects and refresh_from_db() go through the base manager.
        base_manager_name = "objects"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.require_in_scope()
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        self.require_in_scope()
        return super().delete(*args, **kwargs)

    def require_in_scope(self) -> None:
        require_in_scope(getattr(self, self.tenant_column))


class TenantOwned(Scoped):
    tenant_column = "tenant_id"

    tenant = models.ForeignKey(
        "tenants.Tenant", models.CASCADE, related_name="%(class)s_set", verbose_name="business"
    )

    class Meta:
        abstract = True
