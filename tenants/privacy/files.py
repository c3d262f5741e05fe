from collections.abc import Iterable

from django.apps import apps
from django.db.models import FileField
from django.db.models.fields.files import FieldFile

from tenants.models import Tenant, TenantOwned
from tenants.privacy.registry import Dossier, Rows, holdings


def files_in(rows: Rows) -> list[FieldFile]:
    names = [field.name for field in rows.model._meta.fields if isinstance(field, FileField)]
    having = rows.only(*names) if names else []
    return [file for row in having for name in names if (file := getattr(row, name))]


def files_of(dossier: Dossier) -> list[FieldFile]:
    models = {holding.model for holding in holdings}
    return [file for model in models for file in files_in(dossier.rows(model))]


def files_of_business(tenant: Tenant) -> list[FieldFile]:
    owned = (model for model in apps.get_models() if issubclass(model, TenantOwned))
    return [file for model in owned for file in files_in(model.objects.filter(tenant=tenant))]


def delete_files(files: Iterable[FieldFile]) -> None:
    """Before their rows: if storage fails, what names them is still there for another try."""
    for file in files:
        file.storage.delete(str(file))
