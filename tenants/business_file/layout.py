"""Which fields of a model have keys in the file, and the reading and writing of one row."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django import forms
from django.db import models

from tenants.business_file.entries import Entry, plainly
from tenants.business_file.values import as_typed, as_written, hours_typed, hours_written
from tenants.console.forms import ListInput, TenantForm, input_for
from tenants.models import Scoped
from tenants.models.fields import HoursField


@dataclass(frozen=True)
class Layout:
    """Every field of the model is in `fields`, `secrets` or `internal`. A test sees to it."""

    model: type[Scoped]
    # Names, with spaces between. "key=field" gives a field another key.
    fields: str
    # The console's form for the model.
    form: type[TenantForm] = TenantForm
    secrets: tuple[str, ...] = field(default=(), kw_only=True)
    # What Ori keeps for itself.
    internal: tuple[str, ...] = field(default=(), kw_only=True)

    @cached_property
    def keys(self) -> dict[str, str]:
        """The field's name for each key."""
        return {each.split("=")[0]: each.split("=")[-1] for each in self.fields.split()}

    @cached_property
    def known(self) -> dict[str, str]:
        """Each key, by its own name and by its field's name and label."""
        labels = {key: self._form.base_fields[name].label for key, name in self.keys.items()}
        return (
            {plainly(str(label)): key for key, label in labels.items()}
            | {name: key for key, name in self.keys.items()}
            | {key: key for key in (*self.keys, *self.secrets)}
        )

    @cached_property
    def links(self) -> list[str]:
        """The fields that point at other rows."""
        return [name for name in self.keys.values() if self._field(name).is_relation]

    def write(self, row: Scoped) -> dict[str, Any]:
        return {
            key: hours_written(getattr(row, name))
            if self._holds_hours(name)
            else as_written(getattr(row, name), self._form.base_fields[name])
            for key, name in self.keys.items()
        }

    def read(self, row: Scoped, given: Mapping[str, Entry], whole: Entry) -> bool:
        """Saves the row with what is given, or reports why not. The rest stays as it is."""
        for key in given.keys() & self.secrets:
            given[key].refuse("Secrets do not go in this file. Enter it in the console.")
        entries = {name: given[key] for key, name in self.keys.items() if key in given}
        form = self._form({}, instance=row)
        for name, control in form.fields.items():
            if isinstance(control, forms.ModelChoiceField) and control.queryset is not None:
                control.queryset = control.queryset.filter(tenant=getattr(row, row.tenant_column))
            if name in entries:
                entry = entries[name]
                typed = hours_typed(entry) if self._holds_hours(name) else as_typed(entry, control)
                form.data[name] = typed
            control.disabled = name not in self.secrets and form.data.get(name) is None
        if form.is_valid():
            form.save()
        for name, errors in form.errors.as_data().items():
            is_refused = name in entries and form.fields[name].disabled
            for error in [] if is_refused else errors:
                self._report(error, form.fields.get(name), entries.get(name), whole, name)
        return not form.errors

    def _report(
        self,
        error: forms.ValidationError,
        control: forms.Field | None,
        entry: Entry | None,
        whole: Entry,
        name: str,
    ) -> None:
        words = " ".join(error.messages)
        key = next((key for key in self.keys if self.keys[key] == name), "")
        if entry is None:
            is_missing = error.code == "required"
            whole.refuse(f"“{key}” is missing." if is_missing else f"{key}: {words}".lstrip(": "))
        elif error.code == "required":
            entry.refuse("Give a value. One that starts with # needs quotes around it.")
        else:
            items = entry.items() if isinstance(control, ListInput) else None
            wrong = (error.params or {}).get("value")
            at_fault = (each for each in items or () if each.is_text and each.text() == wrong)
            next(at_fault, entry).refuse(words)

    @cached_property
    def _form(self) -> Any:
        asked = [name for name in self.secrets if self._field(name).editable]
        return forms.modelform_factory(
            self.model,
            self.form,
            [*self.keys.values(), *asked],
            formfield_callback=lambda each, **options: input_for(each) or each.formfield(**options),
        )

    def _holds_hours(self, name: str) -> bool:
        return isinstance(self._field(name), HoursField)

    def _field(self, name: str) -> "models.Field[Any, Any]":
        return self.model._meta.get_field(name)  # type: ignore[return-value]
