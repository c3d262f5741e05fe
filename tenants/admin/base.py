"""Admin classes for tenants' rows. The scope decides what is seen; roles decide what is changed."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.utils import flatten_fieldsets, unquote
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import models
from django.http import Http404, HttpRequest
from django.template.response import SimpleTemplateResponse
from django.utils import dateformat, timezone
from django.utils.html import format_html
from unfold.admin import ModelAdmin, StackedInline, TabularInline

from tenants.accounts.access import MEMBERS, OWNERS, WORKERS, holds_role, is_operator, tenant_ids
from tenants.admin.deleting import SaysWhatGoes
from tenants.admin.recording import Recorded
from tenants.console.forms import TenantForm, TenantFormSet, input_for
from tenants.console.navigation import Notice, Place, Section
from tenants.console.search import MENTIONS, as_stored
from tenants.console.stale_forms import MergesSaves
from tenants.models import Scoped, Tenant
from tenants.models.fields import EncryptedTextField
from tenants.scope import Everyone, current_scope

STAFF_ONLY: Collection[str] = ()

Fieldsets = list[tuple[str | None, dict[str, Any]]]


def business_of(row: Any) -> Tenant:
    business: Tenant = row if isinstance(row, Tenant) else row.tenant
    return business


def in_local_time(moment: datetime, tenant: Tenant) -> str:
    return dateformat.format(moment.astimezone(tenant.zone), "D j M Y, g:i A T")


def local_time(field: str, description: str = "") -> Callable[..., str]:
    """A list column that shows a time in the zone of each row's own business."""

    @admin.display(ordering=field, description=description or field.removesuffix("_at"))
    def column(*admin_and_row: Any) -> str:
        row = admin_and_row[-1]
        moment = getattr(row, field)
        return in_local_time(moment, business_of(row)) if moment else "-"

    column.__name__ = f"local_{field}"
    return column


def two_lines(main: str, detail: str) -> str:
    return format_html('<div class="text-important">{}</div><div>{}</div>', main, detail)


class Guarded:
    """What pages and inlines share. Staff hold every role."""

    model: Any
    viewers: Collection[str] = MEMBERS
    editors: Collection[str] = WORKERS
    form = TenantForm

    def may(self, request: HttpRequest, roles: Collection[str], obj: Any = None) -> bool:
        if obj is None:
            return holds_role(request.user, roles)
        if not isinstance(obj, Scoped):  # Unfold's actions pass an id.
            try:
                obj = self.model.objects.get(pk=obj)
            except (self.model.DoesNotExist, ValidationError, ValueError):
                return False
        return holds_role(request.user, roles, getattr(obj, obj.tenant_column))

    def _may_edit(self, request: HttpRequest, obj: Any) -> bool:
        """With no row, it takes a role in a business that is in view, such as the one picked."""
        if not self.may(request, self.editors, obj):
            return False
        if obj is not None or (in_view := current_scope()) is Everyone.EVERYONE:
            return True
        return is_operator(request.user) or any(
            each in in_view for each in tenant_ids(request.user, self.editors)
        )

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.may(request, self.viewers)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may(request, self.viewers, obj)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self._may_edit(request, obj)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self._may_edit(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self._may_edit(request, obj)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        stock = super().formfield_for_dbfield  # type: ignore[misc]
        return input_for(db_field) or stock(db_field, request, **kwargs)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Fieldsets:
        fieldsets: Fieldsets = list(super().get_fieldsets(request, obj))  # type: ignore[misc]
        if obj is None or self.has_change_permission(request, obj):
            return fieldsets
        # A read-only page prints each field's value.
        secrets = {f.name for f in self.model._meta.fields if isinstance(f, EncryptedTextField)}
        return without(secrets, fieldsets)


def without(names: Collection[str], fieldsets: Fieldsets) -> Fieldsets:
    return [
        (title, {**options, "fields": _without(names, options["fields"])})
        for title, options in fieldsets
    ]


def _without(names: Collection[str], fields: Sequence[Any]) -> list[Any]:
    return [
        each if isinstance(each, str) else _without(names, each)
        for each in fields
        if not (isinstance(each, str) and each in names)
    ]


class TenantAdmin(Guarded, Recorded, MergesSaves, SaysWhatGoes, ModelAdmin):
    """Adds the business as a field, a column and a filter wherever there is a choice of them."""

    place: Place | None = Place(Section.SETUP, "table_rows")
    list_per_page = 50
    show_full_result_count = False

    def needs_attention(self, request: HttpRequest) -> list[Notice]:
        """What the console's first page should say about these rows."""
        return []

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        rows: models.QuerySet[Any] = super().get_queryset(request)
        if self.viewers != MEMBERS:
            rows = self._where_they_are(self.viewers, request, rows)
        return rows if self.model is Tenant else rows.prefetch_related("tenant")

    def exportable(self, request: HttpRequest) -> models.QuerySet[Any]:
        """The rows that the list shows, on all its pages, less any that they may only look at."""
        try:
            shown = self.get_changelist_instance(request).queryset
        except IncorrectLookupParameters:
            raise Http404 from None
        return self._where_they_are(self.editors, request, shown)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        response: Any = super().changelist_view(request, extra_context)
        buttons = (getattr(response, "context_data", None) or {}).get("actions_list", [])
        for button in buttons if request.GET else []:
            if "/export" in button.get("path", ""):
                button["path"] += f"?{request.GET.urlencode()}"
        return response

    def _where_they_are(
        self, roles: Collection[str], request: HttpRequest, rows: models.QuerySet[Any]
    ) -> models.QuerySet[Any]:
        """Someone may work for one business and only look at another."""
        if is_operator(request.user):
            return rows
        return rows.filter(**{f"{self.model.tenant_column}__in": tenant_ids(request.user, roles)})

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        names = super().get_search_fields(request)
        return [name if name.startswith("=") else f"{name}__{MENTIONS}" for name in names]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, as_stored(search_term))

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return self._with_business(super().get_list_display(request))

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return self._with_business(super().get_list_filter(request))

    def _with_business(self, names: Sequence[Any]) -> list[Any]:
        wanted = self.model is not Tenant and "tenant" not in names
        return [*names, "tenant"] if wanted and Tenant.objects.count() > 1 else list(names)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Fieldsets:
        fieldsets = super().get_fieldsets(request, obj)
        if self.model is Tenant or "tenant" in flatten_fieldsets(fieldsets):  # type: ignore[arg-type]
            return fieldsets
        (name, first), *rest = fieldsets
        return [(name, {**first, "fields": ["tenant", *first["fields"]]}), *rest]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name != "tenant":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        choices = Tenant.objects.all()
        if not is_operator(request.user):
            choices = choices.filter(pk__in=tenant_ids(request.user, self.editors))
        if Tenant.objects.count() == 1:
            kwargs |= {"widget": forms.HiddenInput, "initial": choices.first(), "disabled": True}
        return self.formfield_for_foreignkey(db_field, request, queryset=choices, **kwargs)

    def response_action(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> Any:
        editable = self._where_they_are(self.editors, request, queryset)
        return super().response_action(request, editable)

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        if any(set(each.edited()) - {"DELETE"} for each in formset.overtaken()):
            kind = formset.model._meta.verbose_name_plural
            lost = f"Someone else had removed one of the {kind} that you changed. It stays removed."
            messages.warning(request, lost)
        super().save_formset(request, form, formset, change)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context["show_history"] = self.may(request, OWNERS, context["original"])
        return super().render_change_form(request, context, *args, **kwargs)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        row = self.get_object(request, unquote(object_id))
        if row and not self.may(request, OWNERS, row):
            raise PermissionDenied("Only an owner may see who changed what.")
        return super().history_view(request, object_id, extra_context)

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> Any:
        row = object_id and self.get_object(request, unquote(object_id))
        with timezone.override(business_of(row).zone if row else timezone.get_current_timezone()):
            response = super().changeform_view(request, object_id, *args, **kwargs)
            return response.render() if isinstance(response, SimpleTemplateResponse) else response


class ReadOnly:
    """Mixed in first, for records of what happened."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnlyAdmin(ReadOnly, TenantAdmin):
    def has_work_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """For actions, as `permissions=["work"]`."""
        return self._may_edit(request, obj)


class GuardedInline(Guarded):
    formset = TenantFormSet
    extra = 0

    def get_exclude(self, request: HttpRequest, obj: Any = None) -> list[str]:
        excluded = super().get_exclude(request, obj) or []  # type: ignore[misc]
        return [*excluded, "tenant"]


class TenantTabularInline(GuardedInline, TabularInline):
    pass


class TenantStackedInline(GuardedInline, StackedInline):
    pass
